/* Three hosts behind the HAProxy of the docs, while they are killed, frozen and upgraded and their
 * database is restarted. PARLOR_CHAOS_SEED chooses another order. */
#include "support/site.h"
#include "support/troupe.h"
#include "support/web.h"

#include <inttypes.h>
#include <stdlib.h>

enum { HOSTS = 3 };

typedef enum mishap { KILL, FREEZE, UPGRADE, RESTART_DATABASE, CRASH_DATABASE } mishap;

typedef struct stage {
    database_server *db;
    const char *sockets[HOSTS], *pages[HOSTS];
    process *hosts[HOSTS];
    troupe *troupe;
} stage;

static const char *recipe(const char *before, const char *after) {
    return between(file_read(PARLOR_SOURCE "/docs/site.md"), before, after);
}

static void start_host(stage *s, size_t i) {
    const char *flags = replaced(recipe("```sh\nparlor serve ", "```"), "\\\n", "");
    flags = replaced(flags, "postgresql://parlor@db.example.org/parlor", s->db->url);
    flags = replaced(flags, "0.0.0.0:2048", s->sockets[i]);
    flags = replaced(flags, "0.0.0.0:8048", s->pages[i]);
    s->hosts[i] =
        process_start(ARGV("sh", "-c", textf("exec \"$0\" serve %s", flags), PARLOR_PROGRAM));
}

static const char *start_balancer(const stage *s, const char *page) {
    const char *socket = free_address(), *text = recipe("```haproxy\n", "```");
    text = replaced(replaced(text, "bind :2048", textf("bind %s", socket)), "bind :80",
                    textf("bind %s", page));
    for (size_t i = 0; i < HOSTS; i++) {
        text = replaced(text, textf("10.0.0.%zu:2048", i + 1), s->sockets[i]);
        text = replaced(text, textf("10.0.0.%zu:8048", i + 1), s->pages[i]);
    }
    haproxy_start(text, socket);
    return socket;
}

/* Every guest sees a game to its end, which none can unless all their tables are served. */
static void play_on(const stage *s) {
    troupe_progress(s->troupe, true);
    WAIT_UNTIL((troupe_stir(s->troupe), troupe_progress(s->troupe, false) >= 2));
}

static void befall(stage *s, mishap what, size_t i) {
    if (what == FREEZE) {
        process_freeze(s->hosts[i]);
        play_on(s);
        ck_assert_int_eq(kill(s->hosts[i]->pid, SIGCONT), 0);
    } else if (what == KILL || what == UPGRADE) {
        ck_assert_int_eq(kill(s->hosts[i]->pid, what == KILL ? SIGKILL : SIGTERM), 0);
        play_on(s);
        ck_assert_int_eq(process_wait(s->hosts[i]).status, what == KILL ? 128 + SIGKILL : 0);
        start_host(s, i);
        process_address(s->hosts[i]);
    } else {
        database_stop(s->db, what == CRASH_DATABASE ? SIGQUIT : SIGINT);
        database_start(s->db);
    }
    play_on(s);
}

/* Returns, by id, each log's last event. */
static json_t *assert_logs_have_all_that_was_seen(const stage *s) {
    size_t count = site_fetch_logs(s->db);
    outcome verified = SHELL("\"$0\" verify " DATA_FOLDER "/hosted/*");
    ck_assert_msg(verified.status == 0, "%s", verified.err);
    json_t *events = events_of(hosted_logs()), *ends = parse_json("{}"), *event;
    json_t *unlogged = troupe_positions(s->troupe);
    const char *id = "";
    size_t i;
    json_array_foreach (events, i, event) {
        id = json_object_get(event, "id") ? json_text_at(event, "id") : id;
        const char *key = textf("%s %" PRId64, id, json_number_at(event, "seq"));
        if (json_equal(json_object_get(unlogged, key), json_object_get(event, "board")))
            json_object_del(unlogged, key);
        json_object_set(ends, id, event);
    }
    ck_assert_msg(!json_object_size(unlogged), "no log has %s",
                  json_object_iter_key(json_object_iter(unlogged)));
    ck_assert_uint_eq(json_object_size(ends), count);
    return ends;
}

static void add(json_t *sums, const char *name, const char *what, int64_t amount) {
    const char *key = textf("%s %s", name, what);
    int64_t before = json_number_at(sums, key);
    if (amount)
        json_put(sums, key,
                 json_integer(str_equal(what, "best") ? MAX(before, amount) : before + amount));
}

static json_t *add_up(json_t *results) {
    json_t *sums = parse_json("{}"), *end;
    const char *id;
    json_object_foreach (results, id, end) {
        const json_t *players = json_object_get(end, "players");
        const json_t *winner = json_object_get(end, "winner");
        for (size_t seat = 0; seat < json_array_size(players); seat++) {
            const char *name = json_string_value(json_array_get(players, seat));
            add(sums, name, "best", json_number_at(end, "score"));
            add(sums, name, "draws", str_equal(json_text_at(end, "result"), "draw"));
            add(sums, name, json_integer_value(winner) == (json_int_t)seat ? "wins" : "losses",
                winner != NULL);
        }
    }
    return sums;
}

static void assert_ledger_equals(const stage *s, json_t *results) {
    json_t *sums = parse_json("{}"), *row;
    size_t i;
    json_t *rows = parse_json(RUN("", "scores", "--json", "--database", s->db->url).out);
    json_array_foreach (rows, i, row) {
        static const char *const columns[] = {"best", "wins", "draws", "losses"};
        for (size_t k = 0; k < COUNT_OF(columns); k++)
            add(sums, json_text_at(row, "name"), columns[k], json_number_at(row, columns[k]));
    }
    json_t *seen = add_up(results);
    ck_assert_msg(json_equal(sums, seen), "the ledger has %s\nbut guests saw %s",
                  json_dumps(sums, JSON_SORT_KEYS), json_dumps(seen, JSON_SORT_KEYS));
}

TEST(every_log_verifies_and_the_ledger_equals_what_the_guests_saw) {
    uint64_t seed =
        getenv("PARLOR_CHAOS_SEED") ? strtoull(getenv("PARLOR_CHAOS_SEED"), NULL, 10) : 1;
    mishap order[] = {KILL, KILL, FREEZE, UPGRADE, UPGRADE, RESTART_DATABASE, CRASH_DATABASE};
    stage s = {.db = database_open(false)};
    for (size_t i = 0; i < HOSTS; i++) {
        s.sockets[i] = free_address();
        s.pages[i] = free_address();
        start_host(&s, i);
    }
    for (size_t i = 0; i < HOSTS; i++)
        process_address(s.hosts[i]);
    const char *page = free_address();
    s.troupe = troupe_gather(start_balancer(&s, page), seed);
    play_on(&s);
    for (size_t left = COUNT_OF(order); left; left--) {
        size_t drawn = split_mix(seed, 2 * left) % left;
        befall(&s, order[drawn], split_mix(seed, 2 * left + 1) % HOSTS);
        order[drawn] = order[left - 1];
    }
    WAIT_UNTIL((troupe_stir(s.troupe), troupe_wind_down(s.troupe)));

    json_t *results = troupe_results(s.troupe), *seen;
    json_t *ends = assert_logs_have_all_that_was_seen(&s);
    const char *id, *any = "";
    ck_assert_uint_ge(json_object_size(results), 300);
    json_object_foreach (results, id, seen) {
        assert_field(json_object_get(ends, any = id), "result", json_text_at(seen, "result"));
        assert_field(json_object_get(ends, id), "winner", field(seen, "winner"));
    }
    assert_ledger_equals(&s, results);
    assert_status(web_get(page, textf("/game/%s.jsonl", any), ""), 200);
}
