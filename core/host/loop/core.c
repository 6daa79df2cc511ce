#include "host/loop/core.h"

void core_wake(core *c) {
    if (c->phase != CLOSED)
        uv_idle_start(&c->turn, c->take_turn);
}

void core_quit(core *c) {
    c->phase = MAX(c->phase, DRAINING);
    core_wake(c);
}

computer *core_coach(core *c, const setup *s, parlor_error *error) {
    return computers_coach(&c->computers, settings_get(c->settings, "player"), s, error);
}
