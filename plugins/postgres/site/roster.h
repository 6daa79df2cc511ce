/* The other hosts that this one knows of, and asking them all to store what they have published. */
#ifndef POSTGRES_ROSTER_H
#define POSTGRES_ROSTER_H

#include "site/post.h"
#include "store/writer.h"

typedef struct peer {
    parlor_member member;
    uint64_t known_since; /* the number of the latest roll call then */
    bool owes_flush;
    bool is_silent; /* it has missed a flush, and is not waited for until it is heard again */
} peer;

/* Start one with its first four fields. */
typedef struct roster {
    post *post;
    writer *writer;
    void (*gone)(void *user, parlor_member member);
    void *user;

    peer *peers;
    size_t count, capacity;
    uint64_t roll_calls;
    uint64_t flushes;
    bool owes_own_flush;
    awaiters flushing, to_flush;
    uv_timer_t timer;
} roster;

void roster_open(roster *r, handles *group);
void roster_free(roster *r);

/* Forgets all hosts, and calls those who wait. */
void roster_clear(roster *r);

/* For each host that is sent to or heard from. */
peer *roster_note(roster *r, parlor_member member);

/* The answer to a roll call that began when `roll_calls` was last raised. A host that has become
 * known since may be missing from it. */
void roster_take(roster *r, const PGresult *members);

/* Calls back once all hosts have stored what they had published, or have had their time for it. */
void roster_flush(roster *r, void (*done)(void *user), void *user);

/* For POST_FLUSH and POST_FLUSHED. */
void roster_hear(roster *r, parlor_member from, post_kind kind, const char *number);

#endif
