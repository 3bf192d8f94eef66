/* The YAML file of a ROS map, apart from the image that it names. */
#ifndef GRIDBENCH_DATASETS_FORMATS_ROS_H
#define GRIDBENCH_DATASETS_FORMATS_ROS_H

#include "datasets/formats/reader.h"

typedef struct gb_ros_map {
    char image[1024];
    gb_occupancy occupancy;
} gb_ros_map;

/* Reads the YAML. `image` is set as soon as its key is met, even if an error follows. */
bool gb_ros_parse(gb_reader *reader, gb_ros_map *ros);

/* Where the image is: as named, relative to the YAML file; or else beside that file, since maps
 * are often saved with a path that holds on one machine only. Returns a path to free(), or NULL. */
char *gb_ros_image_path(const char *yaml_path, const gb_ros_map *ros);

#endif
