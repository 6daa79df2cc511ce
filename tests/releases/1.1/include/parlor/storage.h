/* Where games are kept. Two extensions share the work, and one service may offer both:
 *
 * - The journal keeps each game's log, which is the truth.
 * - The ledger is an index of the logs, with a record for each game and the scores that follow.
 *
 * The host decides what is kept and what counts. A service offers either one through its
 * `extension`, and must have the flag PARLOR_SERVICE_KEEPER. Both are alive until its `stop`.
 * Texts, records and searches are borrowed for the call that is given them, and so is whatever a
 * taker gets. The structs here never change: a later design gets another name. */
#ifndef PARLOR_STORAGE_H
#define PARLOR_STORAGE_H

#include <parlor/table.h>
#include <stdatomic.h>

#define PARLOR_JOURNAL "journal/1"
#define PARLOR_LEDGER "ledger/1"
#define PARLOR_LOG_READER "log-reader/1"

/* The table of local play, and the one that games from other programs are said to be from. */
#define PARLOR_LOCAL_TABLE "main"
#define PARLOR_IMPORTED_TABLE "imported"

enum {
    PARLOR_TOKEN_HASH = 65,    /* bytes in a SHA-256 hash in hexadecimal, with the NUL */
    PARLOR_OPTIONS_TEXT = 768, /* bytes in a game's options as JSON, with the NUL */
};

typedef enum parlor_outcome {
    PARLOR_UNCOUNTED,
    PARLOR_COUNTS_AS_WIN,
    PARLOR_COUNTS_AS_DRAW,
    PARLOR_COUNTS_AS_LOSS,
} parlor_outcome;

/* All that is worth knowing about one game without reading its log. */
typedef struct parlor_record {
    char id[PARLOR_ID];
    char game[32];
    char options[PARLOR_OPTIONS_TEXT]; /* a JSON object with sorted keys */
    char table[PARLOR_NAME];
    int seats;
    int own_seat; /* of whoever opened the game, or joined it from here */
    char players[PARLOR_MAX_SEATS][PARLOR_NAME];
    char token_hashes[PARLOR_MAX_SEATS][PARLOR_TOKEN_HASH];
    char accounts[PARLOR_MAX_SEATS][PARLOR_ID]; /* "" where no account has the seat */
    bool bots[PARLOR_MAX_SEATS];                /* nothing counts for such a seat */
    parlor_terms terms;
    int64_t started; /* Unix milliseconds */
    int64_t updated;
    int64_t moved_at; /* when the present turn began */
    int turn;         /* a seat, or PARLOR_NOBODY */
    uint64_t seq;     /* of its latest event */

    char result[PARLOR_WORD]; /* as in `over`, or "" while it is unfinished */
    char reason[PARLOR_WORD]; /* as in `over`, or "" */
    int winner;               /* a seat, or PARLOR_NOBODY */
    int64_t score;
    uint64_t moves;    /* those that stand */
    int64_t milestone; /* of its view, once it has ended */

    bool scored; /* the game has a score */
    bool begun;  /* a move has been made, whether or not it stands */
    bool practice;
    bool daily;       /* its seed is the date on which it began */
    bool hosted;      /* a guest of `parlor serve` played it */
    bool joined;      /* the user played it on another host, from `own_seat` */
    bool firsthand;   /* it was played here, rather than watched or refereed in the arena */
    bool continuable; /* it is firsthand and unfinished */
    bool at_table;    /* a table still has it, so that even a finished game may change */
    bool asleep;      /* a host has put it aside until its player is back */

    /* What it adds to the scores: all that happened before it became practice. */
    int64_t best;
    parlor_outcome outcomes[PARLOR_MAX_SEATS];
    bool predates_ids; /* Parlor 1.0 saw all that, and has counted it in its own score file */

    /* Only in what the ledger gives. */
    bool voided;  /* it has been excluded, and adds nothing */
    int64_t mark; /* of a hosted game: rises with each change to any, and is never used again */

    /* What the journal calls its log, or NULL. For a file that is a path, from the data folder
     * unless it begins with '/'. Borrowed. */
    const char *log;
    int64_t log_size; /* with its latest event written; or -1 if that is not known */
    bool shares_log;  /* with other games */
} parlor_record;

/* Returns true to go on. */
typedef bool parlor_record_taker(void *user, const parlor_record *record);

/* Is called once, on the loop thread, and never from inside the call that it was given to. */
typedef void parlor_secured(void *user);

/* One log that is being added to. Nobody else, in any process, can add to it meanwhile.
 * Whoever has got one must `close` or `discard` it. */
typedef struct parlor_log parlor_log;

typedef struct parlor_journal parlor_journal;
struct parlor_journal {
    /* Loop thread, without waiting for a disk. A new log for the table's present game, whose plugin
     * is called `game`; or NULL if that table is not logged. */
    parlor_log *(*begin)(parlor_journal *self, const parlor_table *table, const char *game);

    /* Any thread; blocks. Takes an existing log, once all that was appended to it is there to be
     * read. Returns 0, PARLOR_EFULL if someone else has it, or PARLOR_EFAIL. */
    int (*reopen)(parlor_journal *self, const char *name, parlor_log **log, parlor_error *error);

    /* Any thread; blocks. Takes the game that a reopened log has turned out to hold, until `close`,
     * as `begin` takes a new one. Returns 0, or PARLOR_EFULL if someone else has that game, in
     * whichever copy of its log. */
    int (*claim)(parlor_log *log, const char *id, parlor_error *error);

    /* Any thread. As in a record; alive until `close`. NULL if it cannot be read back. */
    const char *(*name)(const parlor_log *log);

    /* Loop thread, without waiting for a disk. What cannot be written is kept and tried again. */
    void (*append)(parlor_log *log, const char *lines);

    /* Loop thread. Calls `done` once all that was appended would survive the process being killed,
     * or once that has failed and the user has been told. One at a time for each log. */
    void (*secure)(parlor_log *log, parlor_secured *done, void *user);

    /* Any thread. What is left is still written. */
    void (*close)(parlor_log *log);

    /* These are NULL if logs are files, and their names are paths. A site's journal has both. */

    /* Any thread; blocks. Returns a descriptor from which a log can be read, which the caller
     * closes; or PARLOR_EFAIL. */
    int (*read)(parlor_journal *self, const char *name, parlor_error *error);
    /* Loop thread. As `close`, for a log that is not worth keeping. */
    void (*discard)(parlor_log *log);
};

/* How long a question to the ledger waits for logs that it has yet to read. */
typedef enum parlor_patience {
    PARLOR_AT_ONCE, /* only for a quick look at the newest */
    PARLOR_SOON,    /* for about a second */
    PARLOR_IN_FULL, /* for all of them */
} parlor_patience;

enum {
    PARLOR_FIND_LOCAL = 1 << 0,
    PARLOR_FIND_HOSTED = 1 << 1,
    PARLOR_FIND_BEGUN = 1 << 2,
    PARLOR_FIND_CONTINUABLE = 1 << 3,
    PARLOR_FIND_AWAKE = 1 << 4,
    PARLOR_FIND_LOGGED = 1 << 5,
    PARLOR_FIND_LAST_PLAYED = 1 << 6, /* orders by when they were last played, not begun */
    PARLOR_FIND_CHANGED = 1 << 7,     /* hosted games whose mark is above `after`, lowest first */
    PARLOR_FIND_DAILY = 1 << 8,
    PARLOR_FIND_ENDED = 1 << 9,
    /* With an account: on a site, also its tables that wait for a player or for the first move. */
    PARLOR_FIND_UNBEGUN = 1 << 10,
};

/* Each text that is not NULL, and each flag, narrows the search. */
typedef struct parlor_search {
    const char *id;
    const char *token_hash;
    const char *game;
    const char *account; /* "" for scores without one; its games are unfinished or else ENDED */
    const char *table;   /* games only, and only with `account` */
    const char *race;    /* games only */
    int64_t after;
    const char *options; /* scores only */
    const char *name;    /* scores only */
    uint32_t flags;      /* games only */
    size_t most;         /* games in all, or scores for each game and options; 0 for no limit */
    parlor_patience patience;
} parlor_search;

/* A best score, or else a tally. Borrowed. */
typedef struct parlor_score {
    const char *game;
    const char *options; /* as in a record, less the side in a game for two */
    const char *name;
    const char *account; /* or "" */
    const char *id;      /* of the game with that best score; or "" */
    bool is_tally;
    int64_t best, wins, draws, losses;
} parlor_score;

/* Returns true to go on. */
typedef bool parlor_score_taker(void *user, const parlor_score *score);

/* An answer that may lack games. */
enum {
    PARLOR_INCOMPLETE = 1, /* the ledger is still reading logs */
    PARLOR_BEHIND = 2,     /* it cannot store what it knows for now; the error has the cause */
};

typedef struct parlor_ledger parlor_ledger;
struct parlor_ledger {
    /* Loop thread, without waiting for a disk. Records go by their id, so a result that is put
     * twice counts once. Questions that are asked afterwards see it. */
    void (*put)(parlor_ledger *self, const parlor_record *record);

    /* Loop thread. As the journal's, for games whose log the ledger could not find again. */
    void (*secure)(parlor_ledger *self, parlor_secured *done, void *user);

    /* Any thread; both block, and `take` must not call the ledger. Games come newest first, and
     * scores by game and options, best first. Each returns 0, one of the two above, or
     * PARLOR_EFAIL. */
    int (*games)(parlor_ledger *self, const parlor_search *search, parlor_record_taker *take,
                 void *user, parlor_error *error);
    int (*scores)(parlor_ledger *self, const parlor_search *search, parlor_score_taker *take,
                  void *user, parlor_error *error);

    /* Any thread; blocks. Takes a game out of the scores for good, or hides the scores of an
     * account until it is `allowed` again. Both go by their id, and doing it twice changes nothing.
     * Returns 0 or PARLOR_EFAIL. */
    int (*exclude)(parlor_ledger *self, const char *id, bool allowed, parlor_error *error);
};

/* The host's own extension, with which a ledger learns what a log holds. Alive for as long as the
 * parlor_host that gave it. */
typedef struct parlor_log_reader parlor_log_reader;
struct parlor_log_reader {
    /* Any thread; blocks. Checks a log against the rules, and gives a record for each game as far
     * as it holds. With `glance` it reads just the end of the last game, and nothing counts.
     * Returns 0, PARLOR_ECANCELED or PARLOR_EFAIL. */
    int (*read)(const parlor_log_reader *self, const char *path, bool glance,
                const atomic_bool *cancelled, parlor_record_taker *take, void *user,
                parlor_error *error);
};

#endif
