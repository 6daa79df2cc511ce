#include "support/troupe.h"

#include "kit/base/lines.h"
#include "kit/base/text.h"

#include <arpa/inet.h>
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PAIRS = 16, LONERS = 6, ACTORS = 2 * PAIRS + LONERS, PAUSE_MS = 30, LONER_MOVES = 12 };

typedef struct actor {
    int fd; /* -1 while it is not connected */
    lines input;
    bool is_asking, is_seated;
    bool wants_rematch, gives_up;
    double due;
    char table[PARLOR_NAME], token[PARLOR_NAME];
    int64_t seat;
    json_t *game;     /* its latest `start` or `state` */
    json_t *position; /* the latest that this connection has shown */
    size_t finished;
} actor;

struct troupe {
    struct sockaddr_in address;
    uint64_t seed, rolls;
    actor actors[ACTORS];
    json_t *positions, *results;
    bool winds_down;
};

static uint64_t roll(troupe *t, uint64_t sides) {
    return split_mix(t->seed, ++t->rolls) % sides;
}

static void keep(json_t **place, json_t *event) {
    json_decref(*place);
    *place = json_incref(event);
}

static void hang_up(actor *a) {
    if (a->fd >= 0)
        close(a->fd);
    a->fd = -1;
    a->is_asking = a->is_seated = a->wants_rematch = false;
    a->due = now_milliseconds() + 3 * PAUSE_MS;
    lines_free(&a->input);
    a->input = (lines){.limit = 1 << 16};
    keep(&a->position, NULL);
}

static void disband(void *thing) {
    troupe *t = thing;
    for (actor *a = t->actors; a < t->actors + ACTORS; a++) {
        hang_up(a);
        json_decref(a->game);
    }
    json_decref(t->positions);
    json_decref(t->results);
    free(t);
}

troupe *troupe_gather(const char *address, uint64_t seed) {
    troupe *t = own(mem_alloc(1, sizeof *t), disband);
    t->seed = seed;
    t->positions = json_object();
    t->results = json_object();
    t->address = (struct sockaddr_in){
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)strtoul(strchr(address, ':') + 1, NULL, 10)),
        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    for (actor *a = t->actors; a < t->actors + ACTORS; a++) {
        a->fd = -1;
        hang_up(a);
    }
    return t;
}

/* A `ping` follows, whose answer says that the command is done with. */
PRINTF_LIKE(2, 3) static void ask(actor *a, const char *pattern, ...) {
    char command[256];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(command, sizeof command, pattern, arguments);
    va_end(arguments);
    a->is_asking = true;
    if (dprintf(a->fd, "%s\nping\n", command) < 0)
        hang_up(a);
}

static actor *partner_of(troupe *t, const actor *a) {
    size_t index = (size_t)(a - t->actors);
    return index < (size_t)2 * PAIRS ? &t->actors[index ^ 1] : NULL;
}

static void find_seat(troupe *t, actor *a) {
    actor *partner = partner_of(t, a);
    if (*a->token)
        ask(a, "rejoin %s", a->token);
    else if (t->winds_down)
        return;
    else if (!partner)
        ask(a, "new 2048");
    else if (a < partner)
        ask(a, "new tictactoe vs=human");
    else if (*partner->token && !partner->gives_up)
        ask(a, "join %s", partner->table);
}

static void play(troupe *t, actor *a) {
    static const char *const slides[] = {"left", "right", "up", "down"};
    const json_t *now = a->position;
    int64_t seq = json_number_at(now, "seq");
    bool is_over = json_object_get(now, "result");
    if (a->gives_up) {
        ask(a, "leave");
    } else if (is_over && !a->wants_rematch && !t->winds_down) {
        a->wants_rematch = true;
        ask(a, "new");
    } else if (is_over || !json_is_integer(json_object_get(now, "turn")) ||
               json_number_at(now, "turn") != a->seat) {
        return;
    } else if (partner_of(t, a)) {
        ask(a, "%" PRIu64 " seq=%" PRId64, 1 + roll(t, 9), seq);
    } else if (json_number_at(now, "ply") < LONER_MOVES) {
        ask(a, "%s seq=%" PRId64, slides[roll(t, 4)], seq);
    } else {
        ask(a, "resign");
    }
}

static void act(troupe *t, actor *a) {
    a->due = now_milliseconds() + (double)roll(t, PAUSE_MS);
    if (a->fd < 0) {
        a->fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (connect(a->fd, (const struct sockaddr *)&t->address, sizeof t->address) < 0)
            hang_up(a);
        else
            ask(a, "name actor%td", a - t->actors);
    } else if (!a->is_seated) {
        find_seat(t, a);
    } else {
        play(t, a);
    }
}

/* After a takeover, a `state` may stand for steps that were stored but never sent. */
static void witness(troupe *t, actor *a, json_t *event, const char *name) {
    int64_t seq = json_number_at(event, "seq"), before = json_number_at(a->position, "seq");
    if (choice_has("start|state", name))
        keep(&a->game, event);
    const char *id = json_text_at(a->game, "id");
    bool goes_on =
        a->position && json_number_at(a->position, "ply") > 0 && !str_equal(name, "start");
    ck_assert_msg(!goes_on || (str_equal(name, "state") ? seq >= before : seq == before + 1),
                  "in %s, a %s with seq %" PRId64 " has followed %" PRId64, id, name, seq, before);
    a->wants_rematch &= seq == before;
    keep(&a->position, event);
    char key[64];
    PRINT(key, "%s %" PRId64, id, seq);
    json_t *board = json_object_get(event, "board"), *known = json_object_get(t->positions, key);
    ck_assert_msg(!known || json_equal(known, board), "%s has been shown in two ways", key);
    if (json_number_at(event, "ply"))
        json_object_set(t->positions, key, board);
    if (!json_object_get(event, "result") || !json_number_at(event, "ply"))
        return;
    a->finished += seq != before;
    json_put(event, "players", json_incref(json_object_get(a->game, "players")));
    json_object_set(t->results, id, event);
}

static void lose_seat(troupe *t, actor *a) {
    actor *partner = partner_of(t, a);
    if (partner && *partner->token && str_equal(partner->table, a->table))
        partner->gives_up = true;
    a->is_seated = a->gives_up = false;
    *a->token = *a->table = '\0';
    keep(&a->position, NULL);
}

/* If the answer to a `join` was lost, the seat is nobody's, and the pair begins again. */
static void hear(troupe *t, actor *a, json_t *event) {
    const char *name = json_text_at(event, "event"), *code = json_text_at(event, "code");
    if (str_equal(name, "pong")) {
        a->is_asking = false;
    } else if (str_equal(name, "seat")) {
        a->is_seated = true;
        a->seat = json_number_at(event, "seat");
        PRINT(a->table, "%s", json_text_at(event, "table"));
        PRINT(a->token, "%s", json_text_at(event, "token"));
    } else if (json_object_get(event, "seq")) {
        witness(t, a, event, name);
    } else if (json_object_get(event, "left") || str_equal(code, "bad-token")) {
        lose_seat(t, a);
    } else if (choice_has("table-full|no-such-table", code)) {
        partner_of(t, a)->gives_up = *partner_of(t, a)->token;
    } else if (str_equal(code, "unavailable")) {
        a->wants_rematch = false;
        a->due = now_milliseconds() + 3 * PAUSE_MS;
    } else if (*code) {
        ck_assert_msg(choice_has("illegal-move|stale|game-over|not-your-turn|no-game", code), "%s",
                      json_text_at(event, "message"));
    }
}

static void receive(troupe *t, actor *a) {
    char bytes[8192];
    ssize_t count = recv(a->fd, bytes, sizeof bytes, MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EAGAIN)) {
        hang_up(a);
        return;
    }
    lines_add(&a->input, bytes, (size_t)MAX(count, 0));
    for (line next; lines_next(&a->input, &next);) {
        json_t *event = json_loadb(next.text, next.length, 0, NULL);
        ck_assert_msg(event, "%.*s", (int)next.length, next.text);
        hear(t, a, event);
        json_decref(event);
    }
}

void troupe_stir(troupe *t) {
    struct pollfd sockets[ACTORS];
    for (size_t i = 0; i < ACTORS; i++)
        sockets[i] = (struct pollfd){t->actors[i].fd, POLLIN, 0};
    poll(sockets, ACTORS, 2);
    for (size_t i = 0; i < ACTORS; i++) {
        actor *a = &t->actors[i];
        if (sockets[i].revents)
            receive(t, a);
        if (!a->is_asking && now_milliseconds() >= a->due)
            act(t, a);
    }
}

size_t troupe_progress(troupe *t, bool anew) {
    size_t least = SIZE_MAX;
    for (actor *a = t->actors; a < t->actors + ACTORS; a++) {
        least = MIN(least, a->finished);
        a->finished = anew ? 0 : a->finished;
    }
    return least;
}

bool troupe_wind_down(troupe *t) {
    t->winds_down = true;
    for (const actor *a = t->actors; a < t->actors + ACTORS; a++)
        if (a->is_asking || (*a->token && !a->is_seated) ||
            (a->position && !json_object_get(a->position, "result")))
            return false;
    return true;
}

json_t *troupe_positions(const troupe *t) {
    return t->positions;
}

json_t *troupe_results(const troupe *t) {
    return t->results;
}
