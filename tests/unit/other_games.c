/* The core takes no habit of 2048 for a rule: what a spawn's value means, where it may fall, or how
 * large scores are. */
#include "support/players.h"
#include "support/test.h"

#include "arena/report.h"
#include "kit/present/listing.h"
#include "match/lesson.h"
#include "protocol/follow.h"
#include "protocol/transcript.h"

enum { DISGUISE = 100 };

static const parlor_game *usual;

static size_t spawn_in_disguise(const void *state, parlor_spawn spawns[PARLOR_MAX_SPAWNS]) {
    size_t count = usual->spawns(state, spawns);
    for (size_t i = 0; i < count; i++)
        spawns[i].value += DISGUISE;
    return count;
}

static void place_undisguised(void *state, parlor_spawn spawn, parlor_effects *effects) {
    spawn.value -= DISGUISE;
    usual->place(state, spawn, effects);
}

static size_t spawn_in_the_corner(const void *state, parlor_spawn spawns[PARLOR_MAX_SPAWNS]) {
    spawns[0] = (parlor_spawn){.cell = 0, .weight = 1, .value = 2 + DISGUISE};
    return 1;
}

/* Puts a 2048 in the catalog whose spawns have other values than their labels, and returns it. */
static const parlor_plugin *
disguise(catalog *plugins, size_t (*spawns)(const void *, parlor_spawn[PARLOR_MAX_SPAWNS])) {
    static parlor_plugin plugin;
    static parlor_game game;
    parlor_error error;
    plugin = *catalog_find(plugins, "2048", PARLOR_GAME, &error);
    usual = plugin.game;
    game = *usual;
    game.spawns = spawns;
    game.place = place_undisguised;
    plugin.game = &game;
    for (size_t i = 0; i < plugins->count; i++)
        if (str_equal(plugins->entries[i].name, plugin.name))
            plugins->entries[i].plugin = &plugin;
    return &plugin;
}

TEST_TIMES(an_opening_is_followed_without_its_seed, 8) {
    follower f = {.plugins = test_computers()->plugins};
    disguise(f.plugins, spawn_in_disguise);
    match *m = match_of("2048", (uint64_t)_i);
    PRINT(m->setup.players[0], "ada");
    parlor_view view;
    match_view(m, &view);
    buffer start = {0};
    encode_step(&start, m, &view, &(step){.type = PARLOR_EVENT_START, .seq = 1}, "t", WITHOUT_SEED);
    parlor_error error;
    ck_assert_msg(follow_line(&f, buffer_text(&start), start.length, &error) == FOLLOWED_STEP, "%s",
                  error.message);
    buffer_free(&start);
    follower_free(&f);
}

TEST(a_lesson_calls_a_spawn_by_its_label) {
    static const atomic_bool never = false;
    computers *players = test_computers();
    match *m = match_of("2048", 1);
    m->setup.game = disguise(players->plugins, spawn_in_disguise);
    parlor_error error;
    parlor_move legal[PARLOR_MAX_MOVES];
    usual->moves(&m->state, legal);
    teacher t = {computers_find(players, "random", m->setup.game, &error), 1, &never};
    json_t *lesson = lesson_of(&t, m, legal[0]);
    const char *say = json_text_at(json_array_get(json_object_get(lesson, "line"), 0), "say");
    ck_assert_msg(strstr(say, "a new 2 in row") || strstr(say, "a new 4 in row"), "%s", say);
    json_decref(lesson);
}

TEST(an_imported_spawn_may_fall_on_a_taken_cell_if_the_rules_allow_it) {
    catalog *plugins = test_computers()->plugins;
    disguise(plugins, spawn_in_the_corner);
    transcript t;
    parlor_error error;
    transcript_open(&t, plugins, "ada");
    ck_assert_int_eq(t.calls.begin(&t.calls, "2048", "0,4,0/0,0,0/0,0,8", 0, &error), 0);
    ck_assert_msg(t.calls.move(&t.calls, "left", (parlor_spawn){0, 1, 2 + DISGUISE}, 0, &error) ==
                      0,
                  "%s", error.message);
    transcript_free(&t);
}

TEST(small_figures_are_reported_in_full_and_in_the_singular) {
    buffer text = {0};
    report_add_text(&text, parse_json("{\"player\":\"a\",\"mean_score\":0.4,\"cut_short\":1,"
                                      "\"versus\":{\"player\":\"b\",\"mean_score\":0.0},"
                                      "\"difference\":{\"mean\":0.4}}"));
    listing_add_table(&text, parse_json("{\"score\":1}"));
    assert_contains(buffer_text(&text), "mean score 0.400");
    assert_contains(buffer_text(&text), "a scores +0.400 against b");
    assert_contains(buffer_text(&text), "1 game was stopped");
    ck_assert(str_ends_with(buffer_text(&text), ", 1 point"));
    buffer_free(&text);
}
