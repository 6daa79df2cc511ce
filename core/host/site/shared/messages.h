/* The messages that pass between the hosts of a site. */
#ifndef HOST_SITE_MESSAGES_H
#define HOST_SITE_MESSAGES_H

#include "host/site/shared/site.h"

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

#endif
