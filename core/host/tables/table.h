/* A table: where one game follows another, and the clients who are there to play or to watch.
 * What differs between the kinds of table is in their table_kind, which host/kinds fills in. */
#ifndef HOST_TABLE_H
#define HOST_TABLE_H

#include "host/clients/client.h"
#include "match/tape.h"

/* Each may be NULL, except `rights`. */
typedef struct table_kind {
    /* The PARLOR_MAY_ bits that a client has for being at this table. */
    uint32_t (*rights)(const parlor_client *client);
    /* Its seat, or -1. */
    int (*seat)(const parlor_client *client);
    /* Whether a patient client's commands must wait. */
    bool (*is_busy)(const parlor_client *client);

    /* What its clients ask for, once their rights have been checked. */
    void (*move)(parlor_client *client, parlor_move move);
    void (*next_game)(parlor_client *client);
    /* Returns false if the command has to run again later. */
    bool (*give_up_seat)(parlor_client *client);
    /* Passes a command on to the host that really has the table. */
    void (*relay)(parlor_client *client, const char *command);

    /* Tells a newcomer what a `state` does not. */
    void (*brief)(parlor_client *client);
    /* A seat's client has gone, or gone elsewhere. */
    void (*dropped)(table *t, int seat);
    /* A step has been shown. */
    void (*stepped)(table *t, const step *s);
    /* It has ceased to be storing. */
    void (*stored)(table *t);
    /* A client has begun or ceased to hold. */
    void (*holds_changed)(table *t);

    /* The way out: nothing moves by itself any more. */
    void (*halt)(table *t);
    /* Frees what the kind has added to the table. */
    void (*close)(table *t);

    /* A hosted table that is empty closes only if this says so. */
    bool (*is_spent)(const table *t);

    bool is_hosted;  /* it keeps its own seats and its seed secret */
    bool is_relayed; /* it only shows such a table, which another host of the site owns */
} table_kind;

struct table {
    parlor_table shown; /* first, so that what services hold is the table */
    core *core;
    const table_kind *kind;
    char name[PARLOR_NAME];
    char note[160];
    match match;
    parlor_view view;
    parlor_details details;
    step latest;
    tape tape;               /* all that has been fed; or at a live table, the present game */
    bool lacks_early_moves;  /* which its log has */
    bool is_played_unscored; /* its game would count, but was resumed under --no-scores */
    bool seeded;             /* each game's seed follows from the one before */
    bool race_is_over;       /* for everyone in the race that its game is part of */
    int64_t clock_since;     /* by clock_now, from when the match's clocks run */
    handles handles;

    /* By clock_now, until when a seat is held for a player who is away. */
    uint64_t hold_ends[PARLOR_MAX_SEATS];

    struct client_list clients;
    struct client_list waiting; /* for the table to be less busy */
    bool is_storing; /* its clients' commands wait, and it must stay open and keep its game */
    size_t holds;
    bool changed;
    TAILQ_ENTRY(table) in_changed;
    buffer listed_line, listed_text; /* its entry in `list`; empty while that is out of date */

    /* Each part has its own file, and is NULL or unused at a table that lacks it. */
    struct keeping *keeping;
    struct closure *closure; /* the step that is being stored */
    struct thought *thought; /* of the computer that is to move */
    bool awaits_visitor;
    host_timer pause;
    struct best_lookup *best_lookup;
    struct shared_review *review;
    struct pacer *pacer;
    struct playback *playback;
    struct hosting *hosting;
    struct placing *placing; /* this and the next two are for a site */
    struct streams *streams;
    struct relay *relay;
    struct {
        bool has_heard; /* from the other host */
        bool is_seated;
        bool sleeps;     /* the game that its user had a seat at */
        bool shows_past; /* a finished game, which the host has sent all at once */
        int seat;
    } mirror; /* at a mirrored table */
};

table *table_open(core *c, const table_kind *kind, const char *name);

/* By name, in any letter case, among those that are not relayed; or NULL. */
table *table_find(const core *c, const char *name);

/* Steps through the open tables: for (size_t slot = 0; (t = table_next(c, &slot));) */
table *table_next(const core *c, size_t *slot);

static inline bool table_in_progress(const table *t) {
    return t->shown.game && !t->match.progress.ending;
}

/* Milliseconds on a seat's clock at this moment. */
int64_t table_clock_left(const table *t, int seat);

/* For a table that shows another's: sets the clocks from a `state` of that one, and lets them run
 * if it `is_live`; or stops them until its next position. */
void table_read_clocks(table *t, const json_t *state, bool is_live);
void table_stop_clocks(table *t);

/* Notes that a seat is held for that many milliseconds from now. */
void table_hold_seat(table *t, int seat, int64_t milliseconds);

/* The step that a `state` would have now. */
step table_state_step(const table *t);

/* Whether others may still play the tiles of its game, which must then tell them nothing. */
bool table_is_sealed(const table *t);

/* Has services told, once, at the end of this turn. */
void table_changed(table *t);
void table_set_counter(table *t, const char *name, int64_t value);
void table_rename(table *t, int seat, const char *name);
void table_set_note(table *t, const char *note);

#endif
