/* What follows `race`. */
#ifndef CLUB_RACE_SETTINGS_H
#define CLUB_RACE_SETTINGS_H

#include "club.h"

typedef struct race_settings {
    char game[PARLOR_MAX_COMMAND]; /* as `new` takes it */
    parlor_wish wish;
    int64_t goal; /* or 0 */
    int64_t milliseconds;
} race_settings;

/* The text is changed. Returns 0 or PARLOR_EINVAL. */
int race_settings_read(const club *c, char *text, race_settings *s, parlor_error *error);

#endif
