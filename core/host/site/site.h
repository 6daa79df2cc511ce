/* One of several hosts that share a database. Each table has one owner, which referees it just as a
 * lone host would. A guest whose table is at another host is a **traveller**: their commands are
 * run there by a **delegate**, which is a client like any other. The owner sends each host one
 * **stream** of the table's events, and there a **relayed** table shows them to all who are at it.
 *
 * This file has what the parts share, and the messages that pass between hosts. */
#ifndef HOST_SITE_H
#define HOST_SITE_H

#include "host/clients/client.h"

/* The first member of whatever two hosts know by a number. */
typedef struct keyed {
    parlor_member host; /* the other one */
    uint64_t number;
    TAILQ_ENTRY(keyed) in_index;
} keyed;

typedef struct site_index {
    void *tree; /* for tsearch */
    TAILQ_HEAD(, keyed) all;
} site_index;

void index_add(site_index *x, keyed *k);
void index_remove(site_index *x, keyed *k);

void *index_find(const site_index *x, parlor_member host, uint64_t number); /* or NULL */

/* For each of that host's, or with 0 for all. `take` may remove the one that it is given. */
void index_visit(site_index *x, parlor_member host, void (*take)(void *item));

typedef struct site {
    parlor_peers offered; /* first, so that what the club holds is the site */
    core *core;
    const parlor_host *host;
    parlor_site *keeper;
    parlor_member self; /* 0 while it is cut off */
    handles handles;
    size_t questions;                 /* that the keeper has yet to answer */
    void (*answered)(struct site *s); /* once it is stopping: is called after each of those */

    site_index visits, delegates, relays;
    uint64_t visits_made;
    TAILQ_HEAD(, traveller) travellers;
    json_t *stranded; /* by code, the slots of relayed tables that have no owner */

    size_t adopting;
    struct client_list seeking; /* their command runs again when its table may have an owner */
    host_timer seeking_timer;
    LIST_HEAD(, listed_page) pages;
} site;

/* Hosts of different versions run side by side during an upgrade. So a type keeps its letter and
 * its fields, and what is not known is passed over. The three kinds go by the letter's case. */
typedef enum message_type {
    /* To a delegate, by the number of its visit. */
    VISIT_BEGINS = 'a',  /* a dossier */
    VISIT_COMMAND = 'c', /* the line */
    VISIT_BRIEF = 'b',
    VISIT_ENDS = 'e',

    /* From it. */
    GUEST_DOSSIER = 'D', /* JSON */
    GUEST_MOVED = 'M',   /* the number of its table's stream, or 0 */
    GUEST_REPLY = 'R',   /* name, line, text, and "fleeting" or "" */
    GUEST_STATE = 'S',   /* the line */
    GUEST_READY = 'Y',
    GUEST_SENT_ON = 'O',  /* the host that should run its command, or 0 for its own */
    GUEST_SUMMONED = 'U', /* the host at which to take up its pursuit */

    /* About a table, by the number of its stream. */
    STREAM_OPENS = '<',    /* its code */
    STREAM_EARLIER = '-',  /* a step's `seq` and line, for a table that may have missed it */
    STREAM_STEP = '+',     /* the line */
    STREAM_POSITION = '=', /* a `state`, which is shown only if it is news */
    STREAM_NEWS = '!',     /* name, line, text */
    STREAM_SEATING = '#',  /* JSON */
    STREAM_CLOSES = '>',

    CLUB_NEWS = '*', /* JSON */
} message_type;

typedef struct message {
    parlor_member from;
    message_type type;
    uint64_t number;
    const char *fields[4]; /* "" where it has none */
} message;

/* The fields are texts, and NULL ends them. */
__attribute__((sentinel)) void message_send(site *s, parlor_member to, message_type type,
                                            uint64_t number, ...);
void message_send_number(site *s, parlor_member to, message_type type, uint64_t number,
                         uint64_t value);

/* Releases `value`. */
void message_send_json(site *s, parlor_member to, message_type type, uint64_t number,
                       json_t *value);

/* It points into `bytes`, which a NUL must follow. */
message message_read(parlor_member from, const char *bytes, size_t length);
uint64_t message_value(const message *m);

/* For structs that were zeroed, padding and all, before they were filled in. */
bool same_bytes(const void *a, const void *b, size_t size);

/* For each answer of the keeper's, once it has been dealt with. */
void site_note_answer(site *s);

#endif
