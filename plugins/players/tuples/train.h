/* `parlor train`: what becomes of the file that is there, and who makes the next. */
#ifndef TUPLES_TRAIN_H
#define TUPLES_TRAIN_H

#include "shape.h"

#include <parlor/player.h>

/* Returns 0, PARLOR_ECANCELED or PARLOR_EFAIL. */
int train_weights(shape s, const char *path, const parlor_training *t, parlor_error *error);

#endif
