/* A long game that is read from its end alone is the game that was played: the same board, the same
 * ply, and the same positions for undo to go back through. */
#include "support/test.h"

#include "match/id.h"
#include "protocol/encode.h"
#include "protocol/log_reader.h"

#include <stdlib.h>
#include <unistd.h>

#define LOG "long.jsonl"

enum { GAMES = 16 };

typedef struct script {
    uint64_t seed, draws;
    bool as_in_1_0; /* without `id` and `ply` */
    match match;
    uint64_t seq;
    buffer log;
} script;

static size_t draw(script *s, size_t below) {
    return (size_t)(split_mix(s->seed, ++s->draws) % below);
}

static void write_step(script *s, const match *m, step taken) {
    parlor_view view;
    match_view(m, &view);
    taken.seq = ++s->seq;
    taken.time = 1700000000000 + (int64_t)s->seq;
    taken.predates_ids = s->as_in_1_0;
    encode_step(&s->log, m, &view, &taken, "main", WITH_SEED);
}

static const char *choose_option(const void *size, const char *name) {
    return str_equal(name, "size") ? size : NULL;
}

static void begin(script *s, catalog *plugins) {
    parlor_error error;
    setup chosen;
    game_state state;
    const parlor_plugin *game = catalog_find(plugins, "2048", PARLOR_GAME, &error);
    ck_assert(game && setup_choose(&chosen, game, choose_option, draw(s, 2) ? "7" : "8", &state,
                                   &error) == 0);
    id_draw(chosen.id);
    PRINT(chosen.players[0], "ada");
    chosen.seed = s->seed;
    chosen.seed_known = true;
    chance_settle(game->game, &state, chosen.seed, 0);
    match_set(&s->match, &chosen, &(progress){0}, &state);
    write_step(s, &s->match, (step){.type = PARLOR_EVENT_START});
}

static step make_move(script *s, match *m) {
    parlor_move legal[PARLOR_MAX_MOVES];
    size_t count = match_game(m)->moves(&m->state, legal);
    step move;
    parlor_error error;
    if (!count || match_propose(m, legal[draw(s, count)], &move) < 0 ||
        match_apply(m, &move, NULL, &error) < 0)
        ck_abort_msg("the game has ended early");
    return move;
}

static void play(script *s, size_t moves) {
    while (moves--)
        write_step(s, &s->match, make_move(s, &s->match));
}

static const step undo = {.type = PARLOR_EVENT_UNDO, .practice = true};

static bool take_back(match *m) {
    parlor_error unused;
    return match_apply(m, &undo, NULL, &unused) == 0;
}

static void go_back(script *s, size_t moves) {
    while (moves-- && take_back(&s->match))
        write_step(s, &s->match, undo);
}

static size_t near_the_limit_or_few(script *s) {
    return draw(s, 3) ? UNDO_DEPTH - 3 + draw(s, 7) : draw(s, 4);
}

/* A move that the game never had, since a kill cut its line short. */
static void tear(script *s) {
    match ahead = {0};
    match_set(&ahead, &s->match.setup, &s->match.progress, &s->match.state);
    write_step(s, &ahead, make_move(s, &ahead));
    match_free(&ahead);
}

static void write_game(script *s, catalog *plugins) {
    begin(s, plugins);
    play(s, 2 * UNDO_DEPTH);
    if (!draw(s, 4))
        go_back(s, near_the_limit_or_few(s));
    play(s, 2 * UNDO_DEPTH + draw(s, UNDO_DEPTH));
    for (size_t rounds = draw(s, 3); rounds; rounds--) {
        go_back(s, near_the_limit_or_few(s));
        play(s, near_the_limit_or_few(s));
    }
    bool torn = draw(s, 2);
    if (torn)
        tear(s);
    file_write_bytes(LOG, buffer_text(&s->log), s->log.length - (torn ? 2 + draw(s, 60) : 0));
    buffer_free(&s->log);
}

static int note_skip(void *skipped, const follower *f, uint64_t number, parlor_error *error) {
    if (f->step.type == PARLOR_EVENT_START || f->step.type == PARLOR_EVENT_STATE)
        *(bool *)skipped = f->step.type == PARLOR_EVENT_STATE;
    return 0;
}

static bool same(const match *a, const match *b) {
    return match_same_position(a, b) && a->progress.ply == b->progress.ply &&
           a->progress.practice == b->progress.practice && a->history_count == b->history_count;
}

static void assert_same_all_the_way_back(script *s, match *whole, match *resumed) {
    const match *played = &s->match;
    do
        if (!same(played, whole) || !same(played, resumed))
            ck_abort_msg("seed %d: played, read whole and resumed, it is at ply %d, %d and %d, "
                         "with %zu, %zu and %zu to undo",
                         (int)s->seed, (int)played->progress.ply, (int)whole->progress.ply,
                         (int)resumed->progress.ply, played->history_count, whole->history_count,
                         resumed->history_count);
    while (take_back(&s->match) && take_back(whole) && take_back(resumed));
}

/* Returns whether the middle of the game was skipped. */
static bool check_game(script *s, catalog *plugins) {
    write_game(s, plugins);
    follower whole = {.plugins = plugins}, resumed = whole;
    parlor_error error;
    log_span span;
    bool skipped = false;
    int status = follow_file(&whole, LOG, NULL, NULL, &error);
    ck_assert_msg(status >= 0, "%s", error.message);
    ck_assert_int_eq(log_open_game(plugins, LOG, NULL, true, &span, &error), 0);
    ck_assert_int_eq(follow_end_of_game(&resumed, &span, note_skip, &skipped, &error), status);
    close(span.fd);
    ck_assert_uint_eq(resumed.step.seq, whole.step.seq);
    ck_assert_str_eq(resumed.match.setup.id, whole.match.setup.id);
    assert_same_all_the_way_back(s, &whole.match, &resumed.match);
    follower_free(&whole);
    follower_free(&resumed);
    match_free(&s->match);
    return skipped;
}

static void check_games(bool as_in_1_0) {
    catalog plugins = {0};
    catalog_add_folder(&plugins, PARLOR_PLUGINS);
    int skipped = 0;
    for (uint64_t seed = 1; seed <= GAMES; seed++)
        skipped += check_game(&(script){.seed = seed, .as_in_1_0 = as_in_1_0}, &plugins);
    ck_assert_int_ge(skipped, GAMES / 2);
    catalog_free(&plugins);
}

TEST(a_game_resumed_from_its_end_is_the_game_played) {
    check_games(false);
}

TEST(so_is_one_that_parlor_1_0_logged) {
    check_games(true);
}
