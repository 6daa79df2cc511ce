/* Carries chores to the store's thread, one after another, and their answers back to the loop. A
 * client has one command under way at most, which bounds how many can wait. */
#ifndef CLUB_ERRANDS_H
#define CLUB_ERRANDS_H

#include "answers.h"
#include "people/members.h"

typedef struct errand errand;

/* `asker` is NULL if there was none, or if they have gone. */
typedef void errand_done(errand *e, member *asker);

struct errand {
    club *club;
    const chore *chore;
    task task;
    int status; /* if it has failed, the task's reply is an error */
    parlor_error error;
    bool is_proof;             /* it has written, so the store is well */
    bool is_behind, is_unsure; /* as the store then was */
    letter letter;             /* the task's reply */

    parlor_request *request; /* answered after `done`, unless that has set this to NULL */
    uint64_t asker;          /* a client's number, or 0 */
    errand_done *done;
    STAILQ_ENTRY(errand) next;
};

/* `asker`, `request` and `done` may be NULL. It takes `given`, which may be NULL too. Without a
 * request, the reply is left to `done`. */
void errand_send(club *c, const chore *what, const member *asker, parlor_request *request,
                 const char *operand, json_t *given, errand_done *done);

/* Whether its task has been done, and has not refused. */
bool errand_succeeded(const errand *e);

/* An errand_done that sends the reply unasked, unless it is a refusal. */
errand_done errand_tell_asker;

void clerk_start(club *c);

/* What has been sent is still done; then `stopped` is called on the loop. */
void clerk_stop(club *c, void (*stopped)(void *club));

#endif
