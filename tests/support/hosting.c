#include "support/hosting.h"

#include "support/site.h"

#include <stdlib.h>

guest guest_arrive(const process *server, const char *name) {
    guest g = {.io = stream_connect(process_address(server), 0)};
    stream_expect(g.io, "tables");
    stream_ask(g.io, textf("name %s", name), "ok");
    return g;
}

void let_time_pass(const process *server, int seconds) {
    stream *s = stream_connect(process_address(server), 0);
    stream_say(s, textf("advance %d\nquit", seconds));
    assert_contains(stream_rest(s), "wound");
    stream_close(s);
}

json_t *guest_sit(guest *g, const char *command) {
    json_t *seat = stream_ask(g->io, command, "seat");
    g->table = field(seat, "table");
    g->token = field(seat, "token");
    return seat;
}

void guests_pair(const process *server, guest *x, guest *o) {
    *x = guest_arrive(server, "ada");
    *o = guest_arrive(server, "bob");
    guest_sit(x, "new tictactoe vs=human");
    stream_expect(x->io, "seats");
    guest_sit(o, textf("join %s", x->table));
    stream_expect(x->io, "start");
    stream_expect(o->io, "start");
}

void guests_play(guest *x, guest *o, const char *moves) {
    guest *pair[] = {x, o};
    char *rest = textf("%s", moves);
    int turn = 0;
    for (char *move; (move = strtok_r(rest, " ", &rest)); turn = 1 - turn) {
        stream_ask(pair[turn]->io, move, "move");
        stream_expect(pair[1 - turn]->io, "move");
    }
}

json_t *next_named(stream *s, const char *name) {
    return event_at(stream_until(s, textf("{\"event\":\"%s\"", name)), -1);
}

const char *refusal_of(stream *s, const char *command) {
    return field(stream_ask(s, command, "error"), "code");
}

const char *hosted_logs(void) {
    if (getenv(ON_A_SITE))
        return site_logs(getenv(ON_A_SITE));
    return SHELL("cat " DATA_FOLDER "/hosted/*.jsonl").out;
}
