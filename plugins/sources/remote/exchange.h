/* Commands sent to a host that have yet to be answered. A command can have any number of answers,
 * so each is followed by a `ping`, whose `pong` says that the host is done with it. */
#ifndef REMOTE_EXCHANGE_H
#define REMOTE_EXCHANGE_H

#include "link/link.h"

#include <parlor/service.h>
#include <sys/queue.h>

typedef enum purpose {
    FOR_CLIENT,
    FOR_PROMISING, /* to answer pings, which a host of version 1.0 refuses to hear */
    FOR_LOGIN,     /* with the key that is kept; if that fails, we go on as a guest */
    FOR_ENROLLING, /* for --register or --login; an error ends the run */
    FOR_NAMING,    /* gives the user's name unasked; if that is an account's, we play without */
    FOR_RENAMING,  /* its `ok` interests nobody, nor that a host of 1.0 lacks `rename` */
    FOR_NOBODY,    /* neither its answer nor its refusal is shown */
    FOR_RETURNING, /* to a seat of an earlier run; if that is gone, the opening is tried */
    FOR_BEST,      /* asks for the score to beat, which a host of version 1.0 does not tell */
    FOR_OPENING,   /* finds our table; an error means that there is none */
    FOR_POLLING,   /* keeps the list of tables fresh */
} purpose;

typedef struct exchange {
    STAILQ_ENTRY(exchange) next;
    purpose purpose;
    parlor_request *request; /* may be NULL */
    bool postponed;          /* it is to be sent again once the awaited game has begun */
    char command[];
} exchange;

/* Whether the command's first word is one of "a|b". `e` may be NULL. */
bool exchange_is(const exchange *e, const char *words);

/* From now on it only waits for its `pong`. */
void exchange_empty(exchange *e);

STAILQ_HEAD(exchanges, exchange);

void exchanges_add(struct exchanges *list, purpose why, parlor_request *request,
                   const char *command);

/* Sends all of `unsent`, and moves it to the end of `sent`. */
void exchanges_send(struct exchanges *unsent, struct exchanges *sent, host_link *l);

/* Ends the oldest, with an error if there is `trouble`. */
void exchanges_settle(struct exchanges *list, const parlor_host *host, const char *trouble);
void exchanges_fail(struct exchanges *list, const parlor_host *host, const char *trouble);

#endif
