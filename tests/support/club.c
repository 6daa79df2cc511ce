#include "support/club.h"

stream *club_arrive(const process *server) {
    stream *io = stream_connect(process_address(server), 0);
    stream_expect(io, "tables");
    return io;
}

account club_register(const process *server, const char *name) {
    account a = {.io = club_arrive(server)};
    a.key = field(stream_ask(a.io, textf("register %s", name), "account"), "key");
    return a;
}

json_t *club_return(const process *server, account *a) {
    a->io = club_arrive(server);
    return stream_ask(a->io, textf("login %s", a->key), "account");
}

json_t *club_ask(stream *s, const char *command, const char *name) {
    stream_say(s, command);
    for (;;) {
        json_t *event = stream_event(s);
        if (str_equal(field(event, "event"), name))
            return event;
        ck_assert_msg(!str_equal(field(event, "event"), "error"), "%s: %s", command,
                      field(event, "message"));
    }
}

const char *club_refusal(stream *s, const char *command) {
    return field(club_ask(s, command, "error"), "code");
}

void club_sit(account *a, const char *command) {
    json_t *seat = club_ask(a->io, command, "seat");
    a->table = field(seat, "table");
    a->token = field(seat, "token");
}

json_t *club_meet(account *x, account *o, const char *terms) {
    club_sit(x, textf("new tictactoe vs=human %s", terms));
    club_sit(o, textf("join %s", x->table));
    next_named(o->io, "start");
    return next_named(x->io, "start");
}

json_t *club_play(account *x, account *o, const char *moves) {
    account *pair[] = {x, o};
    char *rest = textf("%s", moves);
    json_t *last = NULL;
    int turn = 0;
    for (char *move; (move = strtok_r(rest, " ", &rest)); turn = 1 - turn) {
        last = club_ask(pair[turn]->io, move, "move");
        next_named(pair[1 - turn]->io, "move");
    }
    ck_assert_ptr_nonnull(last);
    return last;
}

const char *club_win(account *x, account *o) {
    const char *id = field(club_meet(x, o, "rated=on"), "id");
    club_play(x, o, "1 4 2 5 3");
    stream_until(x->io, "\"change\"");
    stream_until(o->io, "\"change\"");
    club_ask(x->io, "leave", "ok");
    club_ask(o->io, "leave", "ok");
    return id;
}

json_t *club_slide(stream *s, int count) {
    json_t *last = NULL;
    for (int i = 0; i < count; i++) {
        const json_t *moves = json_object_get(club_ask(s, "legal", "legal"), "moves");
        ck_assert_uint_gt(json_array_size(moves), 0);
        last = club_ask(
            s, json_string_value(json_array_get(moves, (size_t)i % json_array_size(moves))),
            "move");
    }
    ck_assert_ptr_nonnull(last);
    return last;
}

const char *each(const json_t *event, const char *path, const char *name) {
    const json_t *list = parse_json(field(event, path));
    buffer all = {0};
    for (size_t i = 0; i < json_array_size(list); i++)
        buffer_join(&all, " ", field(json_array_get(list, i), name));
    return own_text(&all);
}
