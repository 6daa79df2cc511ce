/* Weight files, in memory and on disk. docs/2048-players.md has the format. */
#ifndef TUPLES_WEIGHTS_H
#define TUPLES_WEIGHTS_H

#include "shape.h"

#include <parlor/plugin.h>

enum { POINTS_VERSION = 1, WEIGHTS_VERSION = 2 };

/* The rest of the file follows it in memory. */
typedef struct weight_file {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* CRC-32 of all that follows it */
    uint32_t shape;
    float unit;            /* what a weight of 1 stands for */
    uint64_t count;        /* of a network's games, or of a solution's boards */
    uint64_t milliseconds; /* of training */
} weight_file;

static inline void *body_of(weight_file *file) {
    return file + 1;
}

/* A file of the present version whose body is all zeros; or NULL, with an error. */
weight_file *weights_create(shape s, uint64_t count, parlor_error *error);

/* A `shared` file is mapped, and cannot be changed. Any other is read into huge pages, which makes
 * a large network faster. Returns 0, PARLOR_EFAIL, or PARLOR_EINVAL if it is from a newer version.
 */
int weights_load(weight_file **file, shape s, const char *path, bool shared, parlor_error *error);

/* Returns 0 or PARLOR_EFAIL. */
int weights_save(weight_file *file, const char *path, parlor_error *error);

void weights_free(weight_file *file);

#endif
