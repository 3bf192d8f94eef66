/* Seeded random numbers, the same on every machine, compiler and release.
 *
 * Both forms are SplitMix64 (Steele, Lea and Flood, "Fast splittable pseudorandom number
 * generators", OOPSLA 2014). A hash gives any element of a stream without the ones before it,
 * which lets threads and ranks share work. Generated grids depend on every bit of this file. */
#ifndef GRIDBENCH_DATASETS_RANDOM_H
#define GRIDBENCH_DATASETS_RANDOM_H

#include <stdint.h>

#define GB_RANDOM_INCREMENT UINT64_C(0x9e3779b97f4a7c15)

/* A bijection in which every input bit affects every output bit. */
static inline uint64_t gb_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* 64 random bits for `key` under `seed`. Nest it for more keys: gb_hash(gb_hash(seed, a), b). */
static inline uint64_t gb_hash(uint64_t seed, uint64_t key)
{
    return gb_mix(gb_mix(seed) + (key + 1) * GB_RANDOM_INCREMENT);
}

/* Maps 64 random bits to 0 .. bound - 1, with a bias below bound / 2^64. */
static inline uint64_t gb_bits_to_range(uint64_t bits, uint64_t bound)
{
    __extension__ typedef unsigned __int128 product;
    return (uint64_t)(((product)bits * bound) >> 64);
}

/* A stream: gb_random random = gb_random_start(seed); */
typedef struct gb_random {
    uint64_t state;
} gb_random;

static inline gb_random gb_random_start(uint64_t seed)
{
    const gb_random random = {gb_mix(seed)};
    return random;
}

static inline uint64_t gb_random_next(gb_random *random)
{
    random->state += GB_RANDOM_INCREMENT;
    return gb_mix(random->state);
}

/* From 0 to bound - 1. `bound` must be positive. */
static inline int64_t gb_random_below(gb_random *random, int64_t bound)
{
    return (int64_t)gb_bits_to_range(gb_random_next(random), (uint64_t)bound);
}

#endif
