/* The plan of a sweep: its cases, and who runs on each. Making it checks all of the user's input
 * and reads every file, but generates no grid and runs no kernel. */
#ifndef GRIDBENCH_BENCH_SWEEP_PLAN_H
#define GRIDBENCH_BENCH_SWEEP_PLAN_H

#include "bench/analysis/sample.h"
#include "bench/plugin/catalog.h"
#include "bench/sweep/preset.h"
#include "bench/sweep/settings.h"
#include "datasets/generate.h"
#include "datasets/load.h"

/* One row of a case. */
typedef struct gb_runner {
    gb_runner_key key;
    const gb_kernel *kernel;
    gb_isa isa;
    const char *program; /* the worker */
    const char *build;   /* the hash of the gridbench that it belongs to */
    const char *library; /* the module that holds the kernel, or NULL */
    const char *module;  /* the hash of that, or of a distributed worker; else "" */
    bool distributed;
    const char *refusal; /* why this build cannot run it, or NULL */
    int64_t weak_cells;  /* in a weak-scaling series, the cells for each thread or rank */
} gb_runner;

/* Where a case's grid comes from: a grid spec, or else a file. */
typedef struct gb_grid_source {
    gb_grid_spec grid_spec; /* its generator is NULL for a file */
    const char *key;        /* see gb_case_key */
    const char *name;       /* for people */
    const char *path;
    gb_load_options options;
    gb_map map; /* the file's shape and marks, without its cells */
    uint64_t hash;
    double walls; /* their share; below 0 if they have yet to be counted */
} gb_grid_source;

typedef enum gb_endpoint_kind {
    GB_ENDPOINTS_NONE, /* `buildings` */
    GB_ENDPOINTS_CORNERS,
    GB_ENDPOINTS_MARKS,
    GB_ENDPOINTS_RANDOM,
    GB_ENDPOINTS_SCENARIO
} gb_endpoint_kind;

typedef struct gb_planned_case {
    gb_case_key key;
    gb_problem problem;
    gb_query query;
    gb_grid_source grid;
    const char *shape; /* see gb_grid_facts */

    gb_endpoint_kind endpoints;
    gb_cell source, target; /* the corners, or the marks */
    const char *scenario;   /* its path */
    int64_t query_count;    /* the length of the timed list, apart from any pool of seeds */
    uint64_t seed;

    gb_effort effort;
    gb_runner *runners;
    size_t runner_count;
    int32_t shard; /* from 1; 0 if the sweep is not split */
} gb_planned_case;

typedef struct gb_plan {
    gb_sweep_settings settings;
    gb_planned_case *cases; /* of all shards; within a series, the smallest first */
    size_t case_count;

    const char *program, *build;         /* this program's path and hash */
    const char *old_program, *old_build; /* with --against PROGRAM */
    gb_catalog *catalog;
    gb_catalog *old_catalog; /* with --against PLUGIN */
    gb_strings strings;      /* owns every string above */
} gb_plan;

/* The preset must outlive the plan.
 * Errors: GB_INVALID, and those of reading files and plugins. Free the plan either way. */
gb_status gb_plan_make(const gb_preset *preset, gb_plan *plan, gb_error *error);
void gb_plan_free(gb_plan *plan);

/* A string that lives as long as the plan. */
__attribute__((format(printf, 2, 3))) const char *gb_plan_text(gb_plan *plan, const char *format,
                                                               ...);

/* "grid4 field, random:walls=0.2:seed=1, 316x316, corners", to be freed. */
char *gb_planned_case_label(const gb_planned_case *planned);

/* "bitwave (2 threads, avx2)", to be freed. */
char *gb_runner_label(const gb_runner *runner);

static inline bool gb_is_tilt(gb_problem problem)
{
    return problem >= GB_TILT && problem <= GB_TILT_STOP_CELLS;
}

#endif
