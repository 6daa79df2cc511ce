/* A site on one PostgreSQL that waits for the disk: 2,000 tables at two moves a second
 * each, with the two seats at different hosts; and how long a takeover of so many tables takes.
 *
 * A move is timed from when it was due until both players have it, and the processor time is that
 * of all hosts and all of the database's processes. */
#include "support/site.h"
#include "support/figures.h"
#include "support/venue.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { TABLES = 2000, ROUNDS = 40, PACE_MS = 500, MOST_HOSTS = 4 };

/* The short games are of tic-tac-toe: they are drawn after nine moves, and played again. The long
 * one is of ultimate, and does not end within the rounds. A host that has more to do gathers larger
 * batches, so some trials give each host the same number of tables. */
static const struct {
    size_t hosts, tables;
    bool is_short;
} trials[] = {{1, TABLES / 4, false}, {2, TABLES / 2, false}, {1, TABLES, false},
              {2, TABLES, false},     {4, TABLES, false},     {1, TABLES, true},
              {2, TABLES, true},      {4, TABLES, true}};

enum { LONG_MOVES = ROUNDS + 9 };

typedef struct player {
    stream *io;
    size_t heard; /* moves */
    size_t games;
} player;

typedef struct load {
    database_server *db;
    process *hosts[MOST_HOSTS];
    size_t host_count, tables;
    bool is_short;
    const char *long_game[LONG_MOVES];
    int poller;
    player players[2 * TABLES];
    size_t made[TABLES], ahead[TABLES]; /* moves; and those of them from before the measuring */
    double began;
    double delays[TABLES * ROUNDS];
    size_t answered;
} load;

static void find_long_game(load *l) {
    process *local = START("ultimate", "--vs", "human", "--no-log", "--no-scores");
    for (size_t i = 0; i < LONG_MOVES; i++) {
        const json_t *legal = json_object_get(club_ask(local->io, "legal", "legal"), "moves");
        ck_assert_uint_gt(json_array_size(legal), 0);
        l->long_game[i] =
            json_string_value(json_array_get(legal, split_mix(1, i) % json_array_size(legal)));
        stream_say(local->io, l->long_game[i]);
    }
    ck_assert_int_eq(process_finish(local).status, 0);
}

static load *seat_everyone(size_t hosts, size_t tables, bool is_short) {
    raise_descriptor_limit();
    load *l = own(mem_alloc(1, sizeof *l), free);
    *l = (load){
        .db = database_open(true), .host_count = hosts, .tables = tables, .is_short = is_short};
    find_long_game(l);
    l->poller = poller_open();
    for (size_t i = 0; i < hosts; i++)
        l->hosts[i] = SITE_HOST(l->db->url, "--auto-review", "off");
    for (size_t i = 0; i < 2 * tables; i++) {
        venue host = {.address = process_address(l->hosts[(i / 2 + i % 2) % hosts])};
        poller_add(l->poller, l->players[i].io = venue_connect(&host, 0), i);
        stream_say(l->players[i].io, textf("name player%zu", i));
        if (i % 2 == 0)
            stream_say(l->players[i].io,
                       is_short ? "new tictactoe vs=human" : "new ultimate vs=human");
    }
    for (size_t i = 0; i < 2 * tables; i += 2)
        stream_say(l->players[i + 1].io,
                   textf("join %s", field(next_named(l->players[i].io, "seat"), "table")));
    for (size_t i = 0; i < 2 * tables; i++)
        stream_until(l->players[i].io, "{\"event\":\"start\"");
    return l;
}

static void say(const player *p, const char *line) {
    if (send(p->io->to, line, strlen(line), 0) != (ssize_t)strlen(line))
        ck_abort_msg("a host takes no more commands");
}

/* Sides change with each game. */
static void send_move(load *l, size_t table) {
    size_t move = l->made[table]++, game = l->is_short ? move / 9 : 0;
    size_t ply = l->is_short ? move % 9 : move;
    char line[16];
    if (l->is_short)
        PRINT(line, "%c\n", "123546879"[ply]);
    else
        PRINT(line, "%s\n", l->long_game[ply]);
    say(&l->players[2 * table + (ply + game) % 2], line);
}

static double due_at(const load *l, size_t table, size_t round) {
    return l->began + ((double)round + (double)table / (double)l->tables) * PACE_MS;
}

static void take_line(load *l, size_t index, const char *text) {
    player *p = &l->players[index];
    size_t table = index / 2;
    if (strncmp(text, "{\"event\":\"over\"", 15) == 0)
        say(p, "new\n");
    p->games += strncmp(text, "{\"event\":\"start\"", 16) == 0;
    if (strncmp(text, "{\"event\":\"error\"", 16) == 0 ||
        strncmp(text, "{\"event\":\"paused\"", 17) == 0)
        ck_abort_msg("%.200s", text);
    if (strncmp(text, MOVE_EVENT, strlen(MOVE_EVENT)) != 0 ||
        ++p->heard > l->players[index ^ 1].heard)
        return;
    if (l->began)
        l->delays[l->answered] =
            now_milliseconds() - due_at(l, table, p->heard - 1 - l->ahead[table]);
    l->answered++;
}

/* epoll_wait alone cannot wait for less than a millisecond. */
static void receive_for(load *l, double milliseconds) {
    struct timespec pause = {.tv_nsec = (long)(MAX(milliseconds, 0) * 1e6)};
    ppoll(&(struct pollfd){.fd = l->poller, .events = POLLIN}, 1, &pause, NULL);
    struct epoll_event ready[256];
    int count = epoll_wait(l->poller, ready, COUNT_OF(ready), 0);
    for (int i = 0; i < count; i++) {
        stream *s = l->players[ready[i].data.u64].io;
        char bytes[4096];
        ssize_t length = recv(s->from, bytes, sizeof bytes, MSG_DONTWAIT);
        if (length <= 0)
            ck_abort_msg("a player was cut off");
        buffer_append(&s->unread, bytes, (size_t)length);
        for (const char *text, *end; (end = strchr(text = buffer_text(&s->unread), '\n'));) {
            take_line(l, ready[i].data.u64, text);
            buffer_consume(&s->unread, (size_t)(end + 1 - text));
        }
    }
}

static bool is_ready(const load *l, size_t table) {
    const player *pair = &l->players[2 * table];
    size_t made = l->made[table], games = l->is_short ? made / 9 : 0;
    return pair[0].heard == made && pair[1].heard == made &&
           MIN(pair[0].games, pair[1].games) == games;
}

/* So that the games do not all end in the same round. */
static void stagger(load *l) {
    for (size_t round = 0, sent = 0; round < 8; round++) {
        for (size_t table = 0; table < l->tables; table++)
            if (table % 9 > round) {
                send_move(l, table);
                l->ahead[table]++;
                sent++;
            }
        while (l->answered < sent)
            receive_for(l, 100);
    }
    l->answered = 0;
}

static double seconds_of(const char *pids) {
    const char *script = textf("for p in %s; do cat /proc/$p/task/*/schedstat; done 2>/dev/null |"
                               " awk '{sum += $1} END {printf \"%%.0f\", sum}'",
                               pids);
    return strtod(SHELL(script).out, NULL) / 1e9;
}

static void read_seconds(const load *l, double seconds[2]) {
    buffer hosts = {0};
    for (size_t i = 0; i < l->host_count; i++)
        buffer_print(&hosts, "%d ", l->hosts[i]->pid);
    pid_t server = l->db->process->pid;
    seconds[0] = seconds_of(own_text(&hosts));
    seconds[1] = seconds_of(textf("%d $(cat /proc/%d/task/*/children)", server, server));
}

static double written_bytes(const load *l) {
    return strtod(database_ask(l->db, "SELECT pg_current_wal_lsn() - '0/0'"), NULL);
}

static void measure(load *l) {
    size_t moves = l->tables * ROUNDS;
    double before[2], after[2], written = written_bytes(l);
    read_seconds(l, before);
    l->began = now_milliseconds();
    for (size_t sent = 0; l->answered < moves;) {
        while (sent < moves && is_ready(l, sent % l->tables) &&
               due_at(l, sent % l->tables, sent / l->tables) <= now_milliseconds())
            send_move(l, sent++ % l->tables);
        double wait =
            sent < moves ? due_at(l, sent % l->tables, sent / l->tables) - now_milliseconds() : 1;
        receive_for(l, wait > 0 ? wait : 0.1);
        if (now_milliseconds() > due_at(l, 0, ROUNDS) + PATIENCE_MILLISECONDS)
            ck_abort_msg("%zu moves were never answered", moves - l->answered);
    }
    read_seconds(l, after);
    double hosts = (after[0] - before[0]) * 1e6 / (double)moves;
    double server = (after[1] - before[1]) * 1e6 / (double)moves, middle = median(l->delays, moves);
    report(
        textf("%zu host%s, %zu %s games", l->host_count, l->host_count > 1 ? "s" : "", l->tables,
              l->is_short ? "short" : "long"),
        "median %.1f ms, 99th percentile %.1f ms; %.0f us of CPU a move: %.0f in hosts and %.0f in "
        "the database; %.0f bytes of WAL",
        middle, l->delays[moves * 99 / 100], hosts + server, hosts, server,
        (written_bytes(l) - written) / (double)moves);
}

TEST_EACH(from_move_to_both_players, trials) {
    load *l = seat_everyone(trials[_i].hosts, trials[_i].tables, trials[_i].is_short);
    stagger(l);
    measure(l);
    size_t made = 0;
    for (size_t table = 0; table < l->tables; table++)
        made += l->made[table];
    ck_assert_str_eq(
        database_ask(l->db, "SELECT count(*) FROM lines WHERE lines LIKE '" MOVE_EVENT "%'"),
        textf("%zu", made));
}

static const struct {
    int signal_number;
    const char *name;
    size_t tables;
} ends[] = {{SIGTERM, "stopped", 500},
            {SIGTERM, "stopped", 2000},
            {SIGKILL, "killed", 2000},
            {SIGSTOP, "frozen", 2000}};

/* The host that goes owns half the tables, at which guests of the other host are to move. */
TEST_EACH(from_the_end_of_a_host_to_the_last_move_at_its_tables, ends) {
    size_t tables = ends[_i].tables;
    load *l = seat_everyone(2, tables, false);
    for (size_t round = 0; round < 21; round++) {
        for (size_t table = 0; table < tables; table++)
            send_move(l, table);
        while (l->answered < (round + 1) * tables)
            receive_for(l, 100);
    }
    double began = now_milliseconds();
    ck_assert_int_eq(kill(l->hosts[0]->pid, ends[_i].signal_number), 0);
    for (size_t table = 0; table < tables; table += 2)
        send_move(l, table);
    for (size_t table = 0; table < tables; table += 2)
        stream_until(l->players[2 * table + 1].io, MOVE_EVENT);
    report(textf("%zu tables of a host that is %s", tables / 2, ends[_i].name), "%.0f ms",
           now_milliseconds() - began);
}
