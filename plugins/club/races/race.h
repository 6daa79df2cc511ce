/* A race: people who play the same tiles, each at a table of their own. The host times each table
 * and seals its game. The club gathers the racers, ranks them, and ends it all when one has won. */
#ifndef CLUB_RACE_H
#define CLUB_RACE_H

#include "answers.h"
#include "people/members.h"

enum { RACE_LETTERS = 8, MOST_RACERS = 100 };

typedef enum race_state { RACE_OPEN, RACE_COUNTDOWN, RACE_RUNNING, RACE_OVER } race_state;

enum { WATCHERS, RACERS, AUDIENCES };

typedef struct racer {
    int number;
    char name[PARLOR_NAME];
    char account[PARLOR_ID];
    bool is_bot;
    member *member; /* NULL once it has gone */

    const parlor_table *table; /* while its game is there */
    char code[PARLOR_WORD];
    char id[PARLOR_ID];
    int64_t score, milestone;
    bool done;
    bool is_void;  /* its game is, or its account is banned */
    json_t *board; /* NULL while it is out of date */
} racer;

/* A line that goes to all who follow a race, and is made again only when it has changed. */
typedef struct bulletin {
    letter letter;
    uint64_t changes; /* so far */
    uint64_t version; /* the changes that the letter has; 0 until there is one */
    uint64_t made_at;
} bulletin;

struct race {
    club *club;
    TAILQ_ENTRY(race) in_club;
    char code[PARLOR_WORD];
    char next[PARLOR_WORD]; /* of its rematch */
    char *address;          /* whose quota it counts against */

    char *game; /* as `new` takes it */
    parlor_wish wish;
    int64_t goal, milliseconds;
    uint64_t seed;

    race_state state;
    uint64_t since; /* it has been in that state, or last had anyone in it; by club_now */
    racer *racers;
    size_t count;
    int numbers_given;
    char *absent_opener; /* who has dropped out, and is first again on coming back; or NULL */
    int winner;          /* the number of whoever reached the goal first, or 0 */
    racer *dealing;      /* while their table is being opened */
    json_t *shades;

    struct member_list audience[AUDIENCES]; /* those told longest ago first */
    bulletin roster, standings;

    bool is_placed;     /* a site knows that it is at this host */
    uint64_t published; /* the roster's changes that the site has */
    bool is_saved;      /* its result, in the store */
    uint64_t save_due;  /* by club_now, after saving has failed; else 0 */
};

/* Takes over `game`. */
race *race_new(club *c, char *game, const parlor_wish *wish, int64_t goal, int64_t milliseconds);
void race_free(race *r);

/* Frees them all, and on a site leaves them to their next owners. */
void races_let_go(club *c);

/* By its code, in any letter case; or NULL. */
race *race_find(const club *c, const char *code);

racer *race_add(race *r);
racer *race_put_first(race *r, racer *who);
void race_remove(race *r, racer *leaving);
racer *race_racer(const race *r, int number); /* or NULL */

/* A member follows one race at most; as the racer with that number, unless it is 0. */
void race_follow(member *m, race *r, int number);
void race_unfollow(member *m);

/* A guest is known again by name and address, which is enough for saying `go`. Free it. */
char *race_identity_of(const member *m);

/* Until it has begun, racers go by what their members are called now. */
void race_take_names(race *r);

void race_set_state(race *r, race_state state);

#endif
