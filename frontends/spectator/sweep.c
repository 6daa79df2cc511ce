/* Goes through the connections from time to time. It pings those that are idle or silent, and
 * closes those that should have gone by now. */
#include "spectator.h"

enum { SWEEP_MS = 5000, SOON_MS = 500, PING_MS = 15000, PROBE_MS = 400, FAREWELL_MS = 1000 };

/* Scripts and `nc` never answer a ping, so silence counts only against one who has. It does not
 * while a command is being answered, for then nothing is read, nor once the peer can send no more.
 */
static liveness_verdict check_life(connection *c) {
    uint64_t now = uv_now(c->poll.loop);
    if (!c->client || !c->answers_pings || !c->ready || c->input.ended)
        liveness_heard(&c->liveness, now);
    return liveness_check(&c->liveness, now, c->owner->silence_seconds * 1000);
}

/* A peer that has gone looks like one that only closed its sending side, until it is written to. */
static void look_at(connection *c) {
    uint64_t idle = uv_now(c->poll.loop) - c->active_at;
    bool doubtful = c->input.ended && !c->probed;
    liveness_verdict life = check_life(c);
    if (life == LIVENESS_GONE || (!c->client && idle >= FAREWELL_MS)) {
        connection_close(c);
    } else if (c->client && !c->table &&
               uv_now(c->poll.loop) - c->heard_at >= c->owner->idle_seconds * 1000) {
        connection_refuse(c, "limit", "the connection was idle for too long at no table");
    } else if (life == LIVENESS_PING && !c->blocked) {
        connection_say(c, "ping", "ping\n");
    } else if (c->client && !c->blocked && idle >= (doubtful ? PROBE_MS : PING_MS)) {
        c->probed = c->input.ended;
        connection_say(c, "ping", doubtful ? "\n" : "");
    } else if (!c->client || doubtful) {
        sweep_soon(c->owner);
    }
}

static void on_sweep(uv_timer_t *timer) {
    spectator *s = timer->data;
    if (!s->count)
        uv_timer_stop(timer);
    for (connection *c = TAILQ_FIRST(&s->all), *next; c; c = next) {
        next = TAILQ_NEXT(c, in_all);
        look_at(c);
    }
}

static uint64_t period_of(const spectator *s) {
    return MIN(SWEEP_MS, s->silence_seconds * 1000 / LIVENESS_CHECKS);
}

void sweep_regularly(spectator *s) {
    if (!uv_is_active((uv_handle_t *)&s->sweep))
        uv_timer_start(&s->sweep, on_sweep, period_of(s), period_of(s));
}

void sweep_soon(spectator *s) {
    if (!uv_is_active((uv_handle_t *)&s->sweep) || uv_timer_get_due_in(&s->sweep) > SOON_MS)
        uv_timer_start(&s->sweep, on_sweep, MIN(SOON_MS, period_of(s)), period_of(s));
}
