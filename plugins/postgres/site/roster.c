#include "site/roster.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FLUSH_PATIENCE_MS = 500, FLUSH_REST_MS = 5 };

peer *roster_note(roster *r, parlor_member member) {
    for (peer *p = r->peers; p && p < r->peers + r->count; p++)
        if (p->member == member)
            return p;
    r->peers = mem_grow(r->peers, &r->capacity, r->count, sizeof *r->peers);
    r->peers[r->count] = (peer){.member = member, .known_since = r->roll_calls};
    return &r->peers[r->count++];
}

static void begin_flush(uv_timer_t *timer);

static void end_flush(uv_timer_t *timer) {
    roster *r = timer->data;
    for (peer *p = r->peers; p && p < r->peers + r->count; p++) {
        p->is_silent |= p->owes_flush;
        p->owes_flush = false;
    }
    r->owes_own_flush = false;
    uv_timer_start(timer, begin_flush, FLUSH_REST_MS, 0);
    awaiters_call(&r->flushing, true);
}

static void end_flush_if_done(roster *r) {
    bool is_owed = r->owes_own_flush;
    for (const peer *p = r->peers; p && p < r->peers + r->count; p++)
        is_owed |= p->owes_flush;
    if (r->flushing.count && !is_owed)
        end_flush(&r->timer);
}

static void begin_flush(uv_timer_t *timer) {
    roster *r = timer->data;
    if (!r->to_flush.count)
        return;
    r->flushing = r->to_flush;
    r->to_flush = (awaiters){0};
    char number[24];
    PRINT(number, "%" PRIu64, ++r->flushes);
    for (peer *p = r->peers; p && p < r->peers + r->count; p++)
        p->owes_flush = !p->is_silent;
    r->owes_own_flush = true;
    if (r->count)
        post_send(r->post, 0, POST_FLUSH, number, strlen(number));
    post_send(r->post, r->post->self, POST_FLUSH, number, strlen(number));
    uv_timer_start(timer, end_flush, FLUSH_PATIENCE_MS, 0);
}

void roster_flush(roster *r, void (*done)(void *user), void *user) {
    awaiters_add(&r->to_flush, (awaiter){done, user, true});
    if (!uv_is_active((uv_handle_t *)&r->timer))
        uv_timer_start(&r->timer, begin_flush, 0, 0);
}

typedef struct receipt {
    post *post;
    parlor_member to;
    char number[24];
} receipt;

static void send_receipt(void *user) {
    receipt *owed = user;
    post_send(owed->post, owed->to, POST_FLUSHED, owed->number, strlen(owed->number));
    free(owed);
}

void roster_hear(roster *r, parlor_member from, post_kind kind, const char *number) {
    if (kind == POST_FLUSH) {
        receipt *owed = mem_alloc(1, sizeof *owed);
        *owed = (receipt){.post = r->post, .to = from};
        PRINT(owed->number, "%s", number);
        if (writer_owes_places(r->writer))
            writer_await(r->writer, (awaiter){send_receipt, owed, true});
        else
            send_receipt(owed);
    } else if (strtoull(number, NULL, 10) == r->flushes) {
        *(from == r->post->self ? &r->owes_own_flush : &roster_note(r, from)->owes_flush) = false;
        end_flush_if_done(r);
    }
}

static bool is_among(const PGresult *members, parlor_member member) {
    for (int i = 0; i < PQntuples(members); i++)
        if ((parlor_member)cell_number(members, i, 0) == member)
            return true;
    return false;
}

void roster_take(roster *r, const PGresult *members) {
    for (int i = 0; i < PQntuples(members); i++)
        if ((parlor_member)cell_number(members, i, 0) != r->post->self)
            roster_note(r, (parlor_member)cell_number(members, i, 0));
    for (size_t i = r->count; i-- > 0;) {
        parlor_member member = r->peers[i].member;
        if (r->peers[i].known_since == r->roll_calls || is_among(members, member))
            continue;
        r->peers[i] = r->peers[--r->count];
        r->gone(r->user, member);
    }
    end_flush_if_done(r);
}

void roster_clear(roster *r) {
    r->count = 0;
    uv_timer_stop(&r->timer);
    awaiters_call(&r->flushing, true);
    awaiters_call(&r->to_flush, true);
}

void roster_open(roster *r, handles *group) {
    handles_timer(group, &r->timer, r);
}

void roster_free(roster *r) {
    free(r->peers);
}
