#include "support/churn.h"

#include "support/games.h"
#include "support/hosting.h"
#include "support/web.h"

#include <dirent.h>
#include <sys/socket.h>

/* A long game is more than the sockets of a watcher that does not read can hold. */
enum { SHORT_GAME = 8, LONG_GAME = 300, LONG_EVERY = 10 };

churn churn_open(void) {
    process *server =
        START("serve", "--listen", "0", "--http", "0", "--hold", "4", "--idle-session", "2",
              "--max-sessions", "4096", "--max-commands", "100000", "--log-budget", "16");
    churn c = {.server = server, .address = process_address(server), .site = web_site(server)};
    c.monitor = stream_connect(c.address, 0);
    stream_expect(c.monitor, "tables");
    return c;
}

static stream *dial(churn *c, int receive_buffer) {
    c->connections++;
    stream *s = stream_connect(c->address, receive_buffer);
    stream_expect(s, "tables");
    return s;
}

static stream *open_tab(churn *c) {
    c->connections++;
    return tab_connect(c->site, "/ws");
}

static json_t *ask(stream *s, const char *command, const char *name) {
    stream_say(s, command);
    return next_named(s, name);
}

static void reset(stream *s) {
    setsockopt(s->from, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    stream_close(s);
}

/* X is on TCP and O in a tab. Each drops out once and comes back. */
static void play_a_match(churn *c) {
    stream *x = dial(c, 0), *o = open_tab(c);
    json_t *x_seat = ask(x, "new tictactoe vs=human", "seat");
    json_t *o_seat = tab_ask(o, textf("join %s", field(x_seat, "table")), "seat");
    next_named(x, "start");
    ask(x, "1", "move");
    reset(x);
    x = dial(c, 0);
    ask(x, textf("rejoin %s", field(x_seat, "token")), "state");
    reset(o);
    o = open_tab(c);
    tab_ask(o, textf("rejoin %s", field(o_seat, "token")), "state");
    tab_ask(o, "4", "move");
    ask(x, "resign", "over");
    ask(x, "quit", "bye");
    stream_close(x);
    stream_close(o);
}

/* The player never comes back, so the table closes when its seat is no longer held. */
static void play_to_stalled_watchers(churn *c) {
    stream *player = dial(c, 0), *watcher = dial(c, 4096), *tab = open_tab(c);
    const char *watch = textf("watch %s", field(ask(player, "new 2048 size=8", "seat"), "table"));
    ask(watcher, watch, "state");
    tab_ask(tab, watch, "state");
    stream_say(player,
               textf("%sping", circling(c->rounds++ % LONG_EVERY ? SHORT_GAME : LONG_GAME)));
    stream_until(player, "\"pong\"");
    stream_close(player);
    reset(watcher);
    stream_close(tab);
}

static void leave_a_computer_thinking(churn *c) {
    stream *s = dial(c, 0);
    ask(s, "new tictactoe vs=perfect side=o", "start");
    stream_write(s, "half a comm", 11);
    reset(s);
}

static void play_by_forms(churn *c) {
    const char *page = web_get(c->site, "/basic", "");
    const char *cookie = textf("Cookie: %s\r\n", between(page, "Set-Cookie: ", ";"));
    const char *token = between(page, "name=\"token\" value=\"", "\"");
    assert_status(web_post(c->site, cookie, textf("token=%s&do=new+2048", token)), 302);
    assert_status(web_post(c->site, cookie, textf("token=%s&do=left", token)), 302);
    assert_contains(web_get(c->site, "/basic", cookie), "Score");
    c->connections += 4;
}

void churn_round(churn *c) {
    stream *unfinished = stream_connect(c->site, 0);
    stream_say(unfinished, "GET /basic HTTP/1.1\r");
    c->connections++;
    play_a_match(c);
    play_to_stalled_watchers(c);
    leave_a_computer_thinking(c);
    play_by_forms(c);
    stream_close(unfinished);
}

size_t churn_descriptors(const churn *c) {
    DIR *folder = opendir(textf("/proc/%d/fd", c->server->pid));
    ck_assert_ptr_nonnull(folder);
    size_t count = 0;
    for (struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

static bool is_deserted(const churn *c) {
    json_t *stats = stream_ask(c->monitor, "stats", "stats");
    return str_equal(field(stats, "tables"), "0") && str_equal(field(stats, "connections"), "1");
}

void churn_settle(const churn *c, size_t descriptors) {
    WAIT_UNTIL(is_deserted(c));
    WAIT_UNTIL(churn_descriptors(c) <= descriptors);
}
