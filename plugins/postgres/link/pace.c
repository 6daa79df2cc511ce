#include "link/pace.h"

/* It only has to bring the loop round. */
static void on_rested(uv_timer_t *timer) {
}

static void before_waiting(uv_prepare_t *prepare) {
    pace *p = prepare->data;
    uint64_t now = uv_now(prepare->loop);
    if (!p->is_wanted || p->is_in_flight)
        return;
    if (now < p->sent_at + p->rest_ms) {
        uv_timer_start(&p->timer, on_rested, p->sent_at + p->rest_ms - now, 0);
        return;
    }
    p->is_wanted = false;
    p->is_in_flight = true;
    p->sent_at = now;
    p->send(p->user);
}

void pace_open(pace *p, handles *group, void (*send)(void *user), void *user) {
    *p = (pace){.send = send, .user = user};
    handles_timer(group, &p->timer, p);
    handles_prepare(group, &p->prepare, before_waiting, p);
}
