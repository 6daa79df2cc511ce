/* A game that has been checked and can begin. */
#ifndef HOST_PLAN_H
#define HOST_PLAN_H

#include "host/loop/core.h"

typedef struct plan {
    setup setup;
    game_state state;
    bool practice;
    bool is_one_off; /* later games at the table do not follow from its seed */
    bool is_detour;  /* the game in play is put aside for it, if it can be continued later */
    char text[PARLOR_MAX_COMMAND + 1]; /* from which plan_from_text has made it; else "" */
} plan;

/* Each returns 0 or PARLOR_EINVAL. */

/* Takes the game's options and "seed" from `source`. */
int plan_game(core *c, plan *p, const parlor_plugin *game, option_source *source, const void *user,
              parlor_error *error);

/* From what follows `new`: "GAME [option=value]...". */
int plan_from_text(core *c, plan *p, const char *text, parlor_error *error);

/* The same game, options and terms again; but a race or a daily game is played only once. */
int plan_again(core *c, plan *p, const setup *last, parlor_error *error);

/* To play on from a recorded position, as the side that is to move. */
int plan_takeover(core *c, plan *p, const match *from, parlor_error *error);

#endif
