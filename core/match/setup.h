/* What is fixed for the length of one game: which game, its options, its players and its seed. */
#ifndef MATCH_SETUP_H
#define MATCH_SETUP_H

#include <parlor/storage.h>

/* The opponent that a table's bot is, and the name of one that has been given none. */
#define BOT "bot"

typedef struct setup {
    const parlor_plugin *game;
    char id[PARLOR_ID]; /* "" if another host did not say */
    parlor_setting options[PARLOR_MAX_OPTIONS + 2];
    size_t option_count;
    char players[PARLOR_MAX_SEATS][PARLOR_NAME];
    char token_hashes[PARLOR_MAX_SEATS][PARLOR_TOKEN_HASH]; /* hosted games only */
    char accounts[PARLOR_MAX_SEATS][PARLOR_ID];             /* likewise; "" for any other seat */
    bool marks_guests;                                      /* its host has accounts */
    bool guests[PARLOR_MAX_SEATS];
    bool bots[PARLOR_MAX_SEATS];
    parlor_terms terms;
    bool renamed; /* a seat has had a new name or token since the game began */
    bool joined;  /* it is played on another host, from `joined_seat` */
    int joined_seat;
    bool seed_known;
    uint64_t seed;
} setup;

/* The options that every game for two has besides its own. */
extern const parlor_option seating_options[];

/* An option's value, or NULL to take its default. */
typedef const char *option_source(const void *user, const char *name);

const parlor_option *option_find(const parlor_option *options, const char *name);

/* One of the game's own options, or a seating option if it is for two. */
const parlor_option *game_option(const parlor_plugin *game, const char *name);

/* Returns 0 if `value` is among the option's choices, else PARLOR_EINVAL. */
int option_check(const parlor_option *option, const char *value, parlor_error *error);

/* Fills in the game and its checked options, and `state` with the opening position. Returns 1 if
 * an option set up a custom position, 0 if not, or PARLOR_EINVAL. */
int setup_choose(setup *s, const parlor_plugin *game, option_source *source, const void *user,
                 void *state, parlor_error *error);

/* An option_source for a `const setup *`. */
const char *setup_option(const void *s, const char *name);

/* An option_source for a JSON object of strings. */
const char *object_option(const void *object, const char *name);

bool setup_same_options(const setup *a, const setup *b);

/* Those that a game brings along. The list is never NULL, and one without a name ends it. */
const parlor_opponent *opponents_of(const parlor_plugin *game);
const parlor_opponent *opponent_named(const parlor_plugin *game, const char *name);

const char *setup_default_opponent(const parlor_plugin *game);

bool setup_has_two_people(const setup *s);

/* The seat that `side` gives to whoever opened the game. */
int setup_own_seat(const setup *s);

/* The player plugin that has a seat, or NULL if a person has it. */
const char *setup_computer(const setup *s, int seat);

#endif
