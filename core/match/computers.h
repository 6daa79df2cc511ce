/* The computer players in use. Each is opened once, when it is first asked, and then shared. */
#ifndef MATCH_COMPUTERS_H
#define MATCH_COMPUTERS_H

#include "loader/catalog.h"
#include "match/match.h"

#include <parlor/player.h>

enum { USUAL_EFFORT = 100 };

typedef struct computer computer;

/* Start one with its first three fields. */
typedef struct computers {
    catalog *plugins;
    const char *data_folder;
    const char *share_folder;
    computer *first;
} computers;

/* Any thread. A game's own opponent goes before a player of the same
 * name. Fails unless one of them exists and plays the game. */
computer *computers_find(computers *r, const char *name, const parlor_plugin *game,
                         parlor_error *error);

/* The player that hints, autoplays and reviews, unless the user names another. */
const char *coach_of(const parlor_plugin *game);

/* `preferred`, unless that is NULL or does not suit; else the coach for such a game. */
computer *computers_coach(computers *r, const char *preferred, const setup *s, parlor_error *error);

/* Returns 0, or PARLOR_EINVAL with the reason that it cannot play with those options. */
int computer_check_suits(const computer *c, const setup *s, parlor_error *error);

/* Appends, as "a|b", the players that can play the game. */
void computers_names(computers *r, const parlor_plugin *game, buffer *names);

/* A phrase about one of those players, in its plugin's words; or NULL if there is no such player.
 */
const char *computers_describe(computers *r, const char *name, const parlor_plugin *game);

/* Only once no question is under way. */
void computers_free(computers *r);

const char *computer_name(const computer *c);

/* Any thread; blocks. Returns 0 or PARLOR_EFAIL. */
int computer_open(computer *c, parlor_error *error);

/* The question about a match's position. It points into the match. */
parlor_question question_about(const match *m, const atomic_bool *cancelled);

/* Any thread; blocks. The first move of a ranking that it returns is legal.
 * Returns 0, PARLOR_UNSURE, PARLOR_ECANCELED or PARLOR_EFAIL. */
int computer_rank(computer *c, const parlor_question *q, parlor_ranking *ranking,
                  parlor_error *error);

/* The same, with whatever more the player can tell. */
int computer_advise(computer *c, const parlor_question *q, parlor_ranking *ranking,
                    parlor_insight *insight, parlor_error *error);

#endif
