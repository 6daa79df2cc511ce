/* `parlor train`: lessons on several threads, with reports and checkpoints. */
#ifndef TUPLES_TRAIN_H
#define TUPLES_TRAIN_H

#include "network.h"

#include <parlor/player.h>

/* Returns 0, PARLOR_ECANCELED or PARLOR_EFAIL. */
int train_network(shape s, const char *path, const parlor_training *t, parlor_error *error);

#endif
