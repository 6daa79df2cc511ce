/* What the parts of the remote source share. */
#ifndef REMOTE_REMOTE_H
#define REMOTE_REMOTE_H

#include "exchange.h"
#include "ticket.h"

#include <string.h>

typedef struct remote {
    const parlor_host *host;
    address address;
    char title[300];
    const char *opening; /* the user's own, until it has found a table; or NULL */
    char table[PARLOR_NAME];
    char token[PARLOR_NAME];
    char sleeping_token[PARLOR_NAME]; /* of a game that the host has put to sleep, or "" */
    bool dozing;       /* that game is still at our table, and the next command wakes it */
    json_t *tables;    /* the list that was shown last */
    json_t *known;     /* the list that was heard last */
    const char *asked; /* the user's own opening, if it led to the present seat; or "" */
    ticket ticket;
    int64_t best; /* or -1 unless the host has told it */

    host_link *link;
    bool greeted;     /* on this link */
    bool has_greeted; /* on any */
    bool serves;      /* the host is `parlor serve` */
    bool wants_pongs; /* the host has not refused them on this link */
    bool has_refused; /* a command, since the link went down */
    bool finished;    /* no link will come back */
    uint64_t lost_at; /* 0 while the link is up */
    uint64_t retry_ms;
    struct exchanges unsent;
    struct exchanges sent;

    handles handles;
    uv_timer_t retry;
    uv_timer_t poll;
} remote;

static inline bool is_command(const char *text, const char *name) {
    return strncmp(text, name, strlen(name)) == 0 && text[strlen(name)] == ' ';
}

/* remote.c */

void remote_send(remote *r, purpose why, parlor_request *request, const char *command);

/* Feeds the table a line of our own. Releases `event`. */
void remote_feed(remote *r, json_t *event);

/* Ends the link for good: because of `trouble` unless that is NULL, or of the host's answer. */
void remote_finish(remote *r, const char *trouble);
void remote_fail(remote *r, const json_t *event);

/* opening.c */

void opening_begin(remote *r);

/* Each returns 0, or PARLOR_EFAIL if the game, or that of the table which a `join` or a `watch`
 * names, is not installed here. */
int opening_check_game(const remote *r, const char *game, parlor_error *error);
int opening_check_table(const remote *r, const char *command, parlor_error *error);

/* For any event: a person who watches goes along when a table's player opens another. */
void opening_follow_player(remote *r, const json_t *event);

/* For the error that answers FOR_RETURNING, and FOR_OPENING. */
void opening_seat_gone(remote *r, const json_t *event);
void opening_table_gone(remote *r, const json_t *event);

/* place.c */

void copy_word(char word[PARLOR_NAME], const char *text);

/* For any event; and, while we have a seat, for what it means to the ticket and the best score. */
void place_track(remote *r, const json_t *event);
void place_follow_game(remote *r, const json_t *event);

/* `event` may be NULL. */
void place_keep_ticket(remote *r, const json_t *event);
void place_show_best(remote *r, int64_t score);
bool place_sleep(remote *r, json_t *closed);

#endif
