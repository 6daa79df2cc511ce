#include "kit/io/mailbox.h"

#include "kit/base/common.h"

#include <stdlib.h>

typedef struct letter {
    void (*call)(void *user); /* or else: */
    void (*tell)(const parlor_host *host, const char *text);
    void *content;
} letter;

static void deliver(uv_async_t *bell) {
    mailbox *m = bell->data;
    uv_mutex_lock(&m->lock);
    letter *letters = m->letters;
    size_t count = m->count;
    m->letters = NULL;
    m->count = m->capacity = 0;
    uv_mutex_unlock(&m->lock);
    for (size_t i = 0; i < count; i++) {
        if (letters[i].call) {
            letters[i].call(letters[i].content);
        } else {
            letters[i].tell(m->host, letters[i].content);
            free(letters[i].content);
        }
    }
    free(letters);
}

void mailbox_open(mailbox *m, const parlor_host *host) {
    *m = (mailbox){.host = host};
    uv_mutex_init(&m->lock);
    uv_async_init(host->loop, &m->bell, deliver);
    m->bell.data = m;
}

static void post(mailbox *m, letter l) {
    uv_mutex_lock(&m->lock);
    m->letters = mem_grow(m->letters, &m->capacity, m->count, sizeof l);
    m->letters[m->count++] = l;
    uv_mutex_unlock(&m->lock);
    uv_async_send(&m->bell);
}

void mailbox_call(mailbox *m, void (*call)(void *user), void *user) {
    post(m, (letter){.call = call, .content = user});
}

void mailbox_warn(mailbox *m, const char *text) {
    post(m, (letter){.tell = m->host->warn, .content = str_copy(text)});
}

void mailbox_fail(mailbox *m, const char *text) {
    post(m, (letter){.tell = m->host->fail, .content = str_copy(text)});
}

void mailbox_report(mailbox *m, const char *text) {
    post(m, (letter){.tell = m->host->report, .content = str_copy(text)});
}

static void on_closed(uv_handle_t *bell) {
    mailbox *m = bell->data;
    deliver(&m->bell);
    uv_mutex_destroy(&m->lock);
    m->closed(m->user);
}

void mailbox_close(mailbox *m, void (*closed)(void *user), void *user) {
    m->closed = closed;
    m->user = user;
    uv_close((uv_handle_t *)&m->bell, on_closed);
}
