# Generators and file formats. A new file needs no line here.

file(GLOB_RECURSE source_files CONFIGURE_DEPENDS *.c)
add_library(gridbench_datasets STATIC ${source_files})
target_include_directories(gridbench_datasets PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gridbench_datasets PUBLIC gridbench::gridbench OpenMP::OpenMP_C m
                      PkgConfig::JANSSON PkgConfig::YAML PkgConfig::PNG PkgConfig::XXHASH)
