/* What services see of a table, and the events that tell them when it changes. The host owns all
 * of it. Loop thread only. */
#ifndef PARLOR_TABLE_H
#define PARLOR_TABLE_H

#include <parlor/game.h>

enum {
    PARLOR_NAME = 129, /* bytes in a player's name, with the NUL */
    PARLOR_ID = 33,    /* bytes in a game's id, with the NUL */
};

typedef struct parlor_setting {
    char name[32];
    char value[32];
} parlor_setting;

typedef enum parlor_presence {
    PARLOR_PRESENT,  /* a person or a bot */
    PARLOR_SHARED,   /* someone at the other seat's keyboard */
    PARLOR_COMPUTER, /* a player plugin */
    PARLOR_VACANT,   /* waits for someone to join */
    PARLOR_AWAY,     /* dropped out; the seat is held until `held_until` */
} parlor_presence;

typedef struct parlor_seat {
    char name[PARLOR_NAME]; /* valid UTF-8 without control characters */
    parlor_presence presence;
    int64_t held_until; /* Unix milliseconds */
    int64_t wins;       /* across the rounds at this table */
    bool wants_rematch;
} parlor_seat;

/* What a game is played under, besides its rules. All zeroes is an ordinary game. Since 1.1. */
typedef struct parlor_terms {
    int64_t clock;     /* milliseconds for each seat, or 0 */
    int64_t increment; /* milliseconds added for each move */
    int days;          /* for each move of a slow game, or 0 */
    int daily;         /* the UTC date whose daily game it is, as YYYYMMDD; or 0 */
    bool rated;
    bool unlisted;          /* it is private: only its code leads to its table */
    char race[PARLOR_WORD]; /* the code of the race that it is part of, or "" */
} parlor_terms;

enum { PARLOR_MAX_NAMED = 12 };

/* What a view has no room for. Since 1.1. May grow. */
typedef struct parlor_details {
    bool legal[PARLOR_MAX_CELLS]; /* choosing that cell is a legal move now */
    int last;                     /* the cell on which the latest move was made, or -1 */
    bool coordinates;             /* the board is large, and its moves are named like its cells */
    parlor_region regions[PARLOR_MAX_REGIONS];
    size_t region_count;
    char extra[PARLOR_EXTRA];
    /* Moves are made on cells, but not all are named like them. Then these are the number of legal
     * moves, and the names of the first few. */
    bool has_own_names;
    size_t named_count;
    char named[PARLOR_MAX_NAMED][PARLOR_WORD];
} parlor_details;

typedef enum parlor_mark_kind { PARLOR_MARK_GAME, PARLOR_MARK_MILESTONE } parlor_mark_kind;

typedef struct parlor_mark {
    size_t position;
    parlor_mark_kind kind;
    int64_t value; /* the game's number from 1, or the milestone */
} parlor_mark;

/* Where a recorded table stands in what it has been fed. May grow. */
typedef struct parlor_timeline {
    size_t position; /* of the event shown, from 0 */
    size_t length;
    double speed; /* 1 is the recorded pace; 0 is as fast as possible */
    bool paused;
    bool live;     /* events arrive as they happen */
    bool complete; /* no more will arrive */
    const parlor_mark *marks;
    size_t mark_count;
} parlor_timeline;

/* Alive until its PARLOR_EVENT_CLOSE. What its fields point to is valid until the next event.
 * May grow. */
typedef struct parlor_table {
    const char *name;
    size_t slot; /* small, and unique among open tables: an index for a service's own array */
    bool hosted; /* opened by a guest of `parlor serve` */
    const parlor_timeline *timeline; /* NULL unless the moves come from a log or another host */
    size_t watchers;
    const char *note; /* a lasting remark such as "Reconnecting", or "" */

    const parlor_plugin *game; /* NULL, like `view`, while no game has begun */
    const parlor_view *view;
    const parlor_setting *options;
    size_t option_count;
    parlor_standing standing;
    uint64_t seq;
    uint64_t ply; /* moves made in this game, less those undone */
    bool practice;
    parlor_seat seats[PARLOR_MAX_SEATS];
    int64_t draws;
    parlor_counter counters[PARLOR_MAX_COUNTERS]; /* set by services */
    size_t counter_count;
    bool autoplaying;
    double autoplay_speed; /* 1 is five moves a second; 0 is as fast as possible */

    /* Since 1.1. */

    const char *id; /* of the game; "" if there is none, or another host did not say */
    /* Milliseconds for which a seat is still held. Unlike `held_until`, it is not misled when the
     * date is changed. */
    int64_t (*hold_left)(const struct parlor_table *table, int seat);
    bool joined;                   /* the game is another host's, and the user has a seat at it */
    const parlor_terms *terms;     /* of the game, or of the one that the table waits to begin */
    bool guests[PARLOR_MAX_SEATS]; /* a person without an account, on a host that has accounts */
    int ticking;                   /* the seat whose clock runs now, or PARLOR_NOBODY */
    /* Milliseconds on a seat's clock at this moment, or -1 in a game without clocks. */
    int64_t (*clock_left)(const struct parlor_table *table, int seat);
    const parlor_details *details; /* of `view`, while there is one */
    bool bots[PARLOR_MAX_SEATS];   /* someone's program has the seat */
    bool relayed; /* another host of the same site owns it, whose services hear it too */
} parlor_table;

/* Later versions add kinds: ignore those that you do not know. */
typedef enum parlor_event_type {
    /* To services and to the clients at the table. The table already shows the new position. */
    PARLOR_EVENT_START,
    PARLOR_EVENT_MOVE,
    PARLOR_EVENT_UNDO,
    PARLOR_EVENT_OVER,
    PARLOR_EVENT_STATE,
    PARLOR_EVENT_NEWS, /* a line without a `seq` for everyone at the table */

    /* To one client. */
    PARLOR_EVENT_REPLY, /* answers its command */
    PARLOR_EVENT_READY, /* all its commands have been answered */
    PARLOR_EVENT_MOVED, /* it is now at `table`, which may be NULL */

    /* To services. */
    PARLOR_EVENT_CHANGE,  /* watchers, counters, seats, the note or the timeline changed */
    PARLOR_EVENT_CLOSE,   /* the table is about to be freed */
    PARLOR_EVENT_WARNING, /* `text` tells of trouble; there is no table */
    PARLOR_EVENT_ADDRESS, /* `text` tells where a service listens; there is no table */
} parlor_event_type;

/* Borrowed: copy what you need before your callback returns. May grow. */
typedef struct parlor_event {
    parlor_event_type type;
    const parlor_table *table;
    bool shared;      /* every client at the table gets it, after the services have */
    const char *name; /* the line's "event" field, or "" */
    const char *line; /* JSON and a newline, encoded once for everyone; or NULL */
    size_t length;
    const char *log_line; /* services only: what belongs in a log, secrets included; or NULL */
    const char *text;     /* for people, safe to print, perhaps several lines; or "" */

    /* Moves only. */
    int seat;
    const char *move;
    const parlor_effects *effects;
    int64_t points;

    /* Since 1.1. A later line will replace this one, so drop it if the reader is behind. */
    bool fleeting;

    const parlor_spawn *spawn; /* since 1.1: what chance did after a move, or NULL */
} parlor_event;

/* Whether an event shows a position of the game. Ask this rather than compare types by number. */
static inline bool parlor_event_has_position(const parlor_event *event) {
    return event->type == PARLOR_EVENT_START || event->type == PARLOR_EVENT_MOVE ||
           event->type == PARLOR_EVENT_UNDO || event->type == PARLOR_EVENT_OVER ||
           event->type == PARLOR_EVENT_STATE;
}

#endif
