/* Training a network: lessons on several threads, with reports and checkpoints. */
#ifndef SURVIVAL_COURSE_H
#define SURVIVAL_COURSE_H

#include "weights.h"

#include <parlor/player.h>

/* Goes on from `file`, and saves it to `path`. Returns 0, PARLOR_ECANCELED or PARLOR_EFAIL. */
int course_run(weight_file *file, const char *path, const parlor_training *t, parlor_error *error);

#endif
