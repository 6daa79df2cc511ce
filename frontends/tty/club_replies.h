/* The latest of each thing that a host has said about its club. Any field may be missing, huge or
 * of the wrong type. */
#ifndef TTY_CLUB_REPLIES_H
#define TTY_CLUB_REPLIES_H

#include "kit/base/json.h"

typedef enum club_topic {
    SAID_ACCOUNT,
    SAID_GAMES,
    SAID_TABLES,
    SAID_RACES,
    SAID_RACE,
    SAID_STANDINGS, /* of a race or a chase */
    SAID_DAILY,
    SAID_LEADERS,
    SAID_PLAYER,
    SAID_DEVICES,
    SAID_LINK,
    SAID_RECOVERY,
    SAID_OFFER,
    SAID_RATINGS,
    SAID_NOTHING,
} club_topic;

/* All zeroes is a host that has said nothing. */
typedef struct club_replies {
    json_t *said[SAID_NOTHING];
    uint64_t heard[SAID_NOTHING]; /* on the loop's clock */
    json_t *you;                  /* the user's number in the race, or NULL */
    char chasing[PARLOR_ID];      /* the game in which the user chases a recording */
    json_t *ended; /* the account's games that ended in its absence, latest first; or NULL */
} club_replies;

/* Keeps a reference to `line` if it is on one of the topics, and returns that. */
club_topic club_replies_take(club_replies *r, json_t *line, const parlor_table *table,
                             uint64_t now);
void club_replies_forget(club_replies *r, club_topic topic);
void club_replies_free(club_replies *r);

/* The account's name, or "" for a guest. */
const char *club_account(const club_replies *r);

/* The accounts whose keys this device has, as a list of names. */
const json_t *club_kept_names(const club_replies *r);

/* The account's unfinished game in that race, or NULL. */
const json_t *club_own_game_in(const club_replies *r, const char *race);

/* A new list of the games that a line tells of as having ended while the user was away. */
json_t *club_ended_in(json_t *line);

/* A game's title on the host, or else its name. */
const char *club_game_title(const club_replies *r, const char *game);

/* Each is NULL unless it is about the game at `table`. */
const json_t *club_standings_at(const club_replies *r, const parlor_table *table);
const json_t *club_ratings_at(const club_replies *r, const parlor_table *table);

/* A rating, or a change of one, brought within four digits so that it can be shown. */
double club_rating_in(const json_t *object, const char *key);

bool club_is_chase(const json_t *standings);

/* Whether one of the `racers` of the race or its standings is the user. */
bool club_is_own_racer(const club_replies *r, const json_t *racer);

/* Appends the name of a racer or a leader with its mark, which for the `own` one is " (you)" or
 * " (your bot)". */
void club_add_entry_name(buffer *out, const json_t *entry, bool own);

/* The user's games for two in which it is their turn, the one at `table` aside. */
size_t club_turns_elsewhere(const club_replies *r, const parlor_table *table);

#endif
