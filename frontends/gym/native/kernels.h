/* The two builds of kernel.h, and what they share. */
#ifndef GYM_KERNELS_H
#define GYM_KERNELS_H

#include "dice.h"

typedef struct kernel {
    uint64_t (*step)(const games *g, bool renews);
    void (*look)(const games *g);                        /* sets `masks` and `terminated` */
    void (*play_out)(const rules *r, const playouts *p); /* leaves the scores to its caller */
} kernel;

extern const kernel portable_kernel, wide_kernel;

/* Leaves the game's mask to its caller. */
void games_begin(const games *g, size_t i, uint64_t seed, const uint8_t *opening);

#endif
