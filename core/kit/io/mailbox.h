/* Carries calls and messages from a service's own threads to the loop, in order. */
#ifndef KIT_MAILBOX_H
#define KIT_MAILBOX_H

#include <parlor/service.h>
#include <uv.h>

typedef struct mailbox {
    const parlor_host *host;
    uv_async_t bell;
    uv_mutex_t lock;
    struct letter *letters;
    size_t count, capacity;
    void (*closed)(void *user);
    void *user;
} mailbox;

void mailbox_open(mailbox *m, const parlor_host *host);

/* Any thread. The last three stand for the host's calls of those names, and copy the text. */
void mailbox_call(mailbox *m, void (*call)(void *user), void *user);
void mailbox_warn(mailbox *m, const char *text);
void mailbox_fail(mailbox *m, const char *text);
void mailbox_report(mailbox *m, const char *text);

/* Once no other thread uses it: delivers what is left, and later calls `closed`. */
void mailbox_close(mailbox *m, void (*closed)(void *user), void *user);

#endif
