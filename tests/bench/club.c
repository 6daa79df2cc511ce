/* A large club: how long a login, a profile and a leaderboard take, and how much of that is on the
 * loop. Every answer is checked against what the games that were made up must give. */
#include "queries.h"
#include "store/games/plays.h"
#include "support/figures.h"
#include "support/gauges.h"
#include "support/ledger.h"
#include "support/season.h"
#include "support/venue.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROUNDS = 50, IDLE_ROUNDS = 2, IDLE_US = 700000, LISTED = 50, RECENT = 20, RIVALS = 10 };

static const struct { size_t accounts, games; } sizes[] = {{10000, 100000}, {100000, 1000000}};

/* On a busy machine, a million games take longer than a test is given. */
__attribute__((constructor)) static void allow_more_time(void) {
    setenv("CK_TIMEOUT_MULTIPLIER", "10", false);
}

typedef struct question {
    const char *title;
    const char *command; /* NULL for a login; `player` is followed by a name */
    void (*check)(const season *s, const struct question *q, size_t account, const json_t *answer);
    period period;
    bool of_devotees;
} question;

static void check_login(const season *s, const question *q, size_t account, const json_t *answer) {
    assert_field(answer, "name", roll_account(account).name);
    ck_assert_int_eq((int64_t)json_array_size(json_object_get(answer, "games")),
                     MIN(s->careers[account].unfinished, 100));
}

/* Account 0 asks. */
static void check_player(const season *s, const question *q, size_t account, const json_t *answer) {
    const career *c = &s->careers[account];
    const json_t *recent = json_object_get(answer, "recent");
    const json_t *versus = json_object_get(answer, "versus");
    const json_t *rating = json_object_get(json_object_get(answer, "ratings"), "tictactoe");
    assert_field(answer, "name", roll_account(account).name);
    ck_assert_int_eq((int64_t)json_array_size(recent), MIN(c->finished, RECENT));
    ck_assert_str_eq(json_text_at(json_array_get(recent, 0), "id"), c->last_game);
    ck_assert_int_eq(json_number_at(rating, "games"), c->rated);
    ck_assert_int_eq(json_number_at(json_array_get(json_object_get(answer, "best"), 0), "best"),
                     c->best[ALL_TIME]);
    ck_assert_int_eq(json_number_at(versus, "wins") + json_number_at(versus, "draws") +
                         json_number_at(versus, "losses"),
                     c->met_first);
    if (q->of_devotees)
        ck_assert_uint_eq(json_array_size(json_object_get(answer, "rivals")), RIVALS);
}

static int64_t score_of(const career *c, period p) {
    return p == PERIODS ? c->daily_score : c->best[p];
}

/* Each has its holder's score, and a place that says how many people have more. */
static void check_ranking(const season *s, period p, const json_t *ranking) {
    ck_assert_uint_eq(json_array_size(ranking), LISTED);
    int64_t last = json_number_at(json_array_get(ranking, LISTED - 1), "score"), above = 0;
    for (size_t i = 0; i < LISTED; i++) {
        const json_t *row = json_array_get(ranking, i);
        if (json_number_at(row, "score") !=
            score_of(&s->careers[roll_number(json_text_at(row, "name"))], p))
            ck_abort_msg("a wrong score: %s", json_dumps(row, 0));
    }
    for (size_t i = 0; i < s->people; i++)
        above += score_of(&s->careers[i], p) > last;
    ck_assert_int_eq(json_number_at(json_array_get(ranking, LISTED - 1), "place"), above + 1);
}

static void check_scores(const season *s, const question *q, size_t account, const json_t *answer) {
    check_ranking(s, q->period, json_object_get(answer, "leaders"));
}

static void check_daily(const season *s, const question *q, size_t account, const json_t *answer) {
    int64_t tries = 0;
    for (size_t i = 0; i < s->accounts; i++)
        tries += s->careers[i].daily_score > 0;
    check_ranking(s, PERIODS, json_object_get(answer, "racers"));
    ck_assert_int_eq(json_number_at(answer, "total"), tries);
    ck_assert_int_eq(json_number_at(json_object_get(answer, "you"), "score"),
                     s->careers[0].daily_score);
}

static void check_ratings(const season *s, const question *q, size_t account,
                          const json_t *answer) {
    const json_t *leaders = json_object_get(answer, "leaders");
    ck_assert_uint_eq(json_array_size(leaders), LISTED);
    for (size_t i = 0; i < LISTED; i++) {
        const json_t *row = json_array_get(leaders, i);
        const career *c = &s->careers[roll_number(json_text_at(row, "name"))];
        if (json_number_at(row, "games") != c->rated || c->rated_at < s->begins[q->period] ||
            (i &&
             json_real_at(row, "rating") > json_real_at(json_array_get(leaders, i - 1), "rating")))
            ck_abort_msg("a wrong leader: %s", json_dumps(row, 0));
    }
}

static const question questions[] = {
    {"login, anyone", NULL, check_login, ALL_TIME, false},
    {"login, the most active", NULL, check_login, ALL_TIME, true},
    {"player, anyone", "player", check_player, ALL_TIME, false},
    {"player, the most active", "player", check_player, ALL_TIME, true},
    {NULL, "leaders 2048 today", check_scores, TODAY, false},
    {NULL, "leaders 2048 week", check_scores, THIS_WEEK, false},
    {NULL, "leaders 2048 all", check_scores, ALL_TIME, false},
    {NULL, "leaders tictactoe today", check_ratings, TODAY, false},
    {NULL, "leaders tictactoe week", check_ratings, THIS_WEEK, false},
    {NULL, "leaders tictactoe all", check_ratings, ALL_TIME, false},
    {NULL, "standings daily", check_daily, TODAY, false},
};

typedef struct survey {
    season season;
    process *server;
    stream *asker, *bystander;
    size_t asked;
} survey;

typedef struct cost {
    double waited, cpu, loop, ping;
} cost;

static const char *next_answer(stream *s) {
    const char *text = stream_line(s);
    while (text && strstr(text, "{\"event\":\"ping\"}"))
        text = stream_line(s);
    if (!text)
        ck_abort_msg("the host has hung up");
    return text;
}

static cost ask(survey *v, const question *q, bool pings) {
    size_t account = q->of_devotees ? v->asked++ % DEVOTEES
                                    : (size_t)(scattered(v->asked++) % v->season.accounts);
    enrolled who = roll_account(account);
    const char *command = !q->command                ? textf("login %s", who.key)
                          : q->check == check_player ? textf("player %s", who.name)
                                                     : q->command;
    stream *s = q->command ? v->asker : guest_arrive(v->server, "ada").io;
    const venue host = {.server = v->server};
    cost c = {.cpu = venue_cpu_seconds(&host), .loop = loop_milliseconds(v->server)};
    double began = now_milliseconds();
    stream_say(s, command);
    if (pings) {
        stream_say(v->bystander, "ping");
        const char *pong = next_answer(v->bystander);
        c.ping = now_milliseconds() - began;
        assert_contains(pong, "pong");
    }
    const char *answer = next_answer(s);
    c.waited = now_milliseconds() - began;
    usleep(1000); /* for the loop to come to rest */
    c.loop = loop_milliseconds(v->server) - c.loop;
    c.cpu = (venue_cpu_seconds(&host) - c.cpu) * 1000;
    q->check(&v->season, q, account, parse_json(answer));
    if (!q->command)
        stream_close(s);
    return c;
}

/* The ledger closes its file after half a second without use. */
static void report_question(survey *v, const question *q) {
    double idle = 0, idle_cpu = 0, waits[ROUNDS], cpus[ROUNDS], loops[ROUNDS], pings[ROUNDS];
    for (size_t i = 0; i < IDLE_ROUNDS; i++) {
        usleep(IDLE_US);
        cost c = ask(v, q, false);
        idle = MAX(idle, c.waited);
        idle_cpu = MAX(idle_cpu, c.cpu);
    }
    for (size_t i = 0; i < ROUNDS; i++) {
        cost c = ask(v, q, false);
        waits[i] = c.waited;
        cpus[i] = c.cpu;
        loops[i] = c.loop;
        pings[i] = ask(v, q, true).ping;
    }
    double wait = median(waits, ROUNDS), loop = median(loops, ROUNDS), ping = median(pings, ROUNDS);
    report(q->title ? q->title : q->command,
           "%6.1f %6.1f %6.1f   %6.1f %6.1f   %6.2f %6.2f   %6.2f %6.2f", wait, waits[ROUNDS - 1],
           idle, median(cpus, ROUNDS), idle_cpu, loop, loops[ROUNDS - 1], ping, pings[ROUNDS - 1]);
}

typedef struct bare_ledger {
    parlor_ledger ledger;
    connection file;
} bare_ledger;

static int read_games(parlor_ledger *self, const parlor_search *search, parlor_record_taker *take,
                      void *user, parlor_error *error) {
    query_games(&((bare_ledger *)self)->file, search, take, user);
    return 0;
}

/* As the host would, but in one transaction. Returns how many games are left for the host. */
static int64_t take_games_before(int64_t time) {
    bare_ledger bare = {{.games = read_games}, bulk_open(SCORE_FILE)};
    store s = {.ledger = &bare.ledger, .db = bulk_open(ROLL_FILE)};
    const char *indexes = bulk_drop_indexes(&s.db, "plays_by_id|rating_steps_by_id");
    do
        plays_take_some(&s, NULL);
    while (s.is_behind && s.db.status == SQLITE_OK &&
           fact_get(&s, "mark") < time * MARKS_A_MILLISECOND);
    sql_reset_all(&s.db);
    sql_script(&s.db, indexes);
    sql_row *row = sql_run(&bare.file, "SELECT count(*) FROM games WHERE hosted AND mark > ?", "i",
                           fact_get(&s, "mark"));
    int64_t left = sql_integer(row, 0);
    bulk_close(&s.db);
    bulk_close(&bare.file);
    assert_clean(SHELL("sync -f data"));
    return left;
}

static void report_taking(int64_t games) {
    double began = now_milliseconds();
    process *server = SERVE(NULL);
    process_address(server);
    roll_await_games();
    double seconds = (now_milliseconds() - began) / 1000;
    report(textf("a host takes today's %" PRId64 " games", games),
           "%.1f s, %.0f a second; %.0f ms on the loop, peak %.0f MB resident", seconds,
           (double)games / seconds, loop_milliseconds(server), megabytes_of(server, "VmHWM"));
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    report("files", "scores.db %.0f MB, club.db %.0f MB", (double)file_size(SCORE_FILE) / 1e6,
           (double)file_size(ROLL_FILE) / 1e6);
}

TEST_EACH(questions_to_a_large_club, sizes) {
    double began = now_milliseconds();
    survey v = {.season = season_play(sizes[_i].accounts, sizes[_i].games)};
    int64_t left = take_games_before(v.season.begins[TODAY]);
    report(textf("%zu accounts, %zu games", sizes[_i].accounts, sizes[_i].games),
           "made in %.0f s; the first account has finished %" PRId64,
           (now_milliseconds() - began) / 1000, v.season.careers[0].finished);
    report_taking(left);
    began = now_milliseconds();
    v.server = SERVE(NULL);
    v.asker = roll_arrive(v.server, 0).io;
    report("from a new start to a first login", "%.0f ms", now_milliseconds() - began);
    v.bystander = guest_arrive(v.server, "bob").io;
    report("", "%-23s%-16s%-16s%s", "answer (target: 20)", "host's CPU", "loop's CPU",
           "another's ping");
    report("milliseconds", "median  worst   idle   median   idle   median  worst   median  worst");
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        report_question(&v, &questions[i]);
    report_load();
}
