#include "support/mob.h"

#include "support/web.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    GUESTS = 36,
    THINKING_MS = 30,
    LONG_WHILE_MS = 1200, /* outlasts a hold or an idle time of one second */
};

typedef struct member {
    stream *io; /* NULL while away */
    bool is_tab;
    const char *name;
    uint64_t seed, draws;
    double acts_at;

    const char *asked; /* the command that awaits its answer, or NULL */
    double asked_at;

    const char *token; /* of the latest seat, or NULL */
    bool is_seated;
    int seat;
    bool sleeps;            /* this host has said that the token's game is asleep */
    const json_t *game;     /* the latest `start` or `state` at this seat */
    const json_t *position; /* the latest event of that game */
} member;

struct mob {
    member members[GUESTS];
    testimony seen;
    json_t *in_play; /* like `cut_short`, for the present host */
    const char *address, *site;
    const char *open_table; /* where someone waits for a second player, or NULL */
    const char *any_table;
};

static unsigned draw(member *g, unsigned below) {
    return (unsigned)(split_mix(g->seed, ++g->draws) % below);
}

static void release_mob(void *thing) {
    mob *m = thing;
    json_decref(m->seen.overs);
    json_decref(m->seen.cut_short);
    json_decref(m->in_play);
    free(m);
}

mob *mob_gather(uint64_t seed) {
    mob *m = own(mem_alloc(1, sizeof *m), release_mob);
    m->seen = (testimony){.overs = json_array(), .cut_short = json_object()};
    m->in_play = json_object();
    for (size_t i = 0; i < GUESTS; i++)
        m->members[i] =
            (member){.is_tab = i % 2, .name = textf("guest%zu", i), .seed = split_mix(seed, i + 1)};
    return m;
}

const testimony *mob_testimony(const mob *m) {
    return &m->seen;
}

void mob_send_to(mob *m, const process *host) {
    m->address = process_address(host);
    m->site = web_site(host);
}

static bool has(const json_t *event, const char *key, const char *text) {
    return str_equal(json_text_at(event, key), text);
}

static bool has_asked(const member *g, const char *word) {
    return g->asked && strncmp(g->asked, word, strlen(word)) == 0;
}

static void stand_up(member *g) {
    g->is_seated = false;
    g->game = g->position = NULL;
}

static const json_t *cell_of(const json_t *position, size_t cell) {
    return json_array_get(json_array_get(json_object_get(position, "board"), cell / 3), cell % 3);
}

/* The host may have made one move more than its player has seen, and that scores at most the sum of
 * the tiles. */
static void note_position(mob *m, member *g, const json_t *position) {
    const char *id = json_text_at(g->game, "id");
    int64_t reach = json_number_at(position, "score");
    for (size_t cell = 0; cell < 9; cell++)
        reach += json_integer_value(cell_of(position, cell));
    reach = MAX(reach, json_number_at(m->in_play, id));
    if (has(position, "event", "over"))
        json_object_del(m->in_play, id);
    else
        json_put(m->in_play, id, json_integer(MAX(reach, json_number_at(m->seen.cut_short, id))));
    g->position = position;
}

static void hear_over(testimony *seen, const member *g, json_t *over) {
    json_array_append(seen->overs, over);
    ++*(g->is_tab ? &seen->overs_in_tabs : &seen->overs_on_sockets);
    seen->resignations += has(over, "reason", "resigned");
    seen->forfeits += has(over, "reason", "forfeit");
    seen->decided += !json_object_get(over, "reason") && !has(over, "result", "abandoned");
}

static void hear_seat(mob *m, member *g, const json_t *seat) {
    m->any_table = json_text_at(seat, "table");
    if (str_equal(g->asked, "new tictactoe vs=human"))
        m->open_table = m->any_table;
    bool is_same = str_equal(g->token, json_text_at(seat, "token"));
    m->seen.rematches += is_same && g->is_seated && g->seat != json_number_at(seat, "seat");
    m->seen.rejoins += has_asked(g, "rejoin");
    m->seen.wakes += is_same && g->sleeps;
    stand_up(g);
    g->token = json_text_at(seat, "token");
    g->seat = (int)json_number_at(seat, "seat");
    g->is_seated = true;
    g->sleeps = false;
}

static void hear(mob *m, member *g, json_t *event) {
    if (has(event, "event", "over"))
        hear_over(&m->seen, g, event);
    m->seen.undos += has(event, "event", "undo");
    if (has(event, "event", "pong")) {
        m->seen.answers++;
        g->asked = NULL;
    } else if (has(event, "event", "seat")) {
        hear_seat(m, g, event);
    } else if (has(event, "code", "bad-token")) {
        ck_assert_msg(!g->sleeps, "the sleeping game of %s is lost", g->name);
        g->token = NULL;
    } else if (json_object_get(event, "left") && g->is_seated) {
        g->sleeps = json_is_true(json_object_get(event, "asleep"));
        g->token = g->sleeps ? g->token : NULL;
        stand_up(g);
    } else if (g->is_seated && (has(event, "event", "start") || has(event, "event", "state"))) {
        g->game = event;
        note_position(m, g, event);
    } else if (g->game && json_object_get(event, "board")) {
        note_position(m, g, event);
    }
}

static json_t *take_event(member *g) {
    if (g->is_tab)
        return tab_take(g->io);
    bool is_whole = memchr(buffer_text(&g->io->unread), '\n', g->io->unread.length);
    return is_whole ? parse_json(stream_line(g->io)) : NULL;
}

/* Returns false once the host has hung up. */
static bool listen_to_host(mob *m, member *g) {
    char bytes[1 << 14];
    ssize_t count;
    while ((count = read(g->io->from, bytes, sizeof bytes)) > 0)
        buffer_append(&g->io->unread, bytes, (size_t)count);
    bool is_open = count < 0 && errno == EAGAIN;
    for (json_t *event; (event = take_event(g));)
        hear(m, g, event);
    return is_open;
}

static void say(member *g, const char *command) {
    (g->is_tab ? tab_say : stream_say)(g->io, command);
}

/* Commands are answered in order, so the `pong` says that this one is done. */
static void ask(member *g, const char *command) {
    say(g, command);
    say(g, "ping");
    g->asked = command;
    g->asked_at = now_milliseconds();
}

static void arrive(const mob *m, member *g) {
    g->io = g->is_tab ? tab_connect_with_window(m->site, "/ws", 0) : stream_connect(m->address, 0);
    setsockopt(g->io->to, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    ask(g, textf("name %s", g->name));
}

static void hang_up(member *g) {
    stream_close(g->io);
    g->io = NULL;
    g->asked = NULL;
    stand_up(g);
}

static void find_a_table(mob *m, member *g) {
    static const char *const openings[] = {"new 2048 size=3",        "new 2048 size=3 rules=twos",
                                           "new tictactoe vs=easy",  "new tictactoe side=o",
                                           "new tictactoe vs=human", "new tictactoe vs=human"};
    if (g->token && draw(g, 10)) {
        ask(g, textf("rejoin %s", g->token));
    } else if (m->open_table) {
        ask(g, textf("join %s", m->open_table));
        m->open_table = NULL;
    } else if (m->any_table && !draw(g, 8)) {
        ask(g, textf("watch %s", m->any_table));
        g->acts_at += 10 * THINKING_MS;
    } else {
        ask(g, openings[draw(g, COUNT_OF(openings))]);
    }
}

static const char *some_move(member *g) {
    static const char *const directions[] = {"left", "right", "up", "down"};
    if (has(g->game, "game", "2048"))
        return directions[draw(g, COUNT_OF(directions))];
    unsigned cell = draw(g, 9);
    while (!str_equal(json_string_value(cell_of(g->position, cell)), ""))
        cell = draw(g, 9);
    return textf("cell %u", cell);
}

static void play(member *g) {
    static const char *const whims[] = {"resign", "resign", "leave", "new", "undo"};
    const json_t *turn = json_object_get(g->position, "turn");
    bool has_ended = json_is_null(turn),
         is_to_move = json_is_integer(turn) && json_integer_value(turn) == g->seat;
    unsigned roll = draw(g, 200);
    if (roll < 4) {
        if (is_to_move && draw(g, 2))
            say(g, some_move(g));
        hang_up(g);
        g->acts_at += roll ? 0 : LONG_WHILE_MS;
    } else if (roll < 5) {
        g->acts_at += LONG_WHILE_MS;
    } else if (roll < 5 + COUNT_OF(whims)) {
        ask(g, whims[roll - 5]);
    } else if (has_ended) {
        ask(g, roll < 50 ? "leave" : roll < 60 ? "undo" : "new");
    } else if (is_to_move) {
        ask(g, some_move(g));
    }
}

static void act(mob *m, member *g) {
    g->acts_at = now_milliseconds() + draw(g, THINKING_MS);
    if (!g->io)
        arrive(m, g);
    else if (g->is_seated)
        play(g);
    else
        find_a_table(m, g);
}

void mob_stir(mob *m) {
    struct pollfd ends[GUESTS];
    for (size_t i = 0; i < GUESTS; i++) {
        member *g = &m->members[i];
        if (!g->asked && now_milliseconds() >= g->acts_at)
            act(m, g);
        if (g->asked && now_milliseconds() - g->asked_at > PATIENCE_MILLISECONDS)
            ck_abort_msg("%s got no answer to `%s`", g->name, g->asked);
        ends[i] = (struct pollfd){.fd = g->io ? g->io->from : -1, .events = POLLIN};
    }
    poll(ends, GUESTS, 2);
    for (size_t i = 0; i < GUESTS; i++)
        if (ends[i].revents && !listen_to_host(m, &m->members[i]))
            ck_abort_msg("the host hung up on %s", m->members[i].name);
}

void mob_lose_host(mob *m) {
    for (member *g = m->members; g < m->members + GUESTS; g++) {
        if (g->io) {
            WAIT_UNTIL(!listen_to_host(m, g));
            hang_up(g);
        }
        g->sleeps = false;
    }
    m->open_table = m->any_table = NULL;
    json_object_update(m->seen.cut_short, m->in_play);
    json_object_clear(m->in_play);
}
