/* The `standings` of a race or a day: small boards, and words. */
#ifndef KIT_STANDINGS_H
#define KIT_STANDINGS_H

#include "kit/base/json.h"

/* A racer's `board`. The ranks of its labels are added to `shades`. `flags` are the game's. */
json_t *standings_board(const parlor_view *view, uint32_t flags, json_t *shades);

/* Appends a whole `standings` line for people, safe to print. */
void standings_add_text(buffer *out, const json_t *standings);

/* For what follows `standings`: the rest, if that is empty or begins with "daily"; else NULL. */
char *standings_after_daily(char *text);

/* Reads that rest, which is changed. `*game` is NULL unless it names one. Returns 0 or
 * PARLOR_EINVAL. */
int standings_read_day(char *text, int today, int *day, const char **game, parlor_error *error);

/* Gives the standings of a day their `share`, if the try in `you` has ended. */
void standings_add_share(json_t *standings);

#endif
