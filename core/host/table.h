/* A table: one match after another, and the publishing of what happens there. */
#ifndef HOST_TABLE_H
#define HOST_TABLE_H

#include "host/core.h"
#include "match/tape.h"

typedef struct hosting hosting;
typedef struct playback playback;

struct table {
    parlor_table shown; /* first, so that what services hold is the table */
    core *core;
    char name[PARLOR_NAME];
    char note[160];
    match match;
    parlor_view view;
    step latest;
    tape tape;          /* all that has been fed; or at a live table, the present game */
    bool seeded;        /* each game's seed follows from the one before */
    playback *playback; /* NULL while moves are made here */
    service *source;
    int remote_seat;  /* held at the table that this one mirrors, or -1 */
    bool has_heard;   /* from its source */
    hosting *hosting; /* NULL unless a guest opened it */
    uint64_t moved_at;
    struct client_list clients;
    struct client_list waiting; /* patient clients, until the computer has moved */
    struct thought *thought;    /* of the computer that is to move */
    uv_timer_t pause;
    handles handles;
    size_t holds;
    bool changed;
    TAILQ_ENTRY(table) in_changed;
};

table *table_open(core *c, const char *name);
void table_close(table *t);

/* By name, in any letter case; or NULL. */
table *table_find(const core *c, const char *name);

/* Who hears of a step. */
enum { TO_CLIENTS = 1 << 0, TO_LOGS = 1 << 1, TO_ALL = TO_CLIENTS | TO_LOGS };

/* Shows a step that the match has just taken: to the services, then to each client in turn.
 * `effects` may be NULL. Never from inside a listener. */
void table_publish(table *t, const step *s, const parlor_effects *effects, int audience);

/* The present position as a `state`: for an audience, or as a reply to one client. */
void table_publish_state(table *t, int audience);
void table_send_state(table *t, parlor_client *client);

/* Sends everyone at the table a line that has no `seq`. Releases `line`. */
void table_publish_news(table *t, json_t *line, const char *text);

/* Has services told, once, at the end of this turn. */
void table_changed(table *t);
void table_set_counter(table *t, const char *name, int64_t value);
void table_set_note(table *t, const char *note);

/* Also closes the tables that nobody needs any more. */
void tables_tell_changes(core *c);

/* The way out: first nothing moves by itself any more; later all tables close. */
void tables_halt(core *c);
void tables_close(core *c);

#endif
