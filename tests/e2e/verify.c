/* What `verify` accepts, and how it and `replay` name what they do not. */
#include "support/games.h"

#include <parlor/service.h>

/* The log with one field of one line set to `value`, or taken out if that is NULL. */
static const char *edited(const char *log, size_t number, const char *key, const char *value) {
    json_t *event = parse_json(line_of(log, number));
    json_object_del(event, key);
    if (value)
        json_object_update(event, parse_json(textf("{\"%s\":%s}", key, value)));
    buffer fresh = {0};
    json_add_line(&fresh, json_incref(event), 0);
    return replaced(log, line_of(log, number), own_text(&fresh));
}

static void assert_wrong_at(const char *log, int number) {
    file_write("bad.jsonl", log);
    const char *place = textf("bad.jsonl:%d: ", number);
    outcome run = RUN("", "verify", "bad.jsonl");
    assert_refused(run, 1, place);
    assert_lacks(run.out, "ok");
    assert_lacks(run.err, "\033");
    assert_refused(RUN("", "replay", "bad.jsonl", "--speed", "max"), 1, place);
}

TEST(every_file_gets_its_own_verdict) {
    file_write("copy.jsonl", record_sample());
    outcome run = RUN("", "verify", "game.jsonl", "absent.jsonl", "copy.jsonl");
    assert_refused(run, 1, "absent.jsonl");
    assert_contains(line_of(run.out, 1), "game.jsonl: ok");
    assert_contains(line_of(run.out, 2), "copy.jsonl: ok");
}

TEST(a_log_can_come_from_standard_input) {
    assert_clean(RUN(record_sample(), "verify", "-"));
}

static const struct {
    int number;
    const char *key, *value;
} forgeries[] = {
    {1, "score", "4"},
    {1, "seed", "\"8\""},
    {1, "seed", "\"soon\""},
    {1, "format", "2"},
    {1, "game", "\"chess\\u001b[2J\""},
    {1, "game", "\"logger\""},
    {1, "options", "{\"rules\":\"classic\",\"size\":99}"},
    {1, "board", "[[1024,1024,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]"},
    {1, "players", "[\"a\\u001b[2J\"]"},
    {4, "score", "1000"},
    {4, "score", "\"many\""},
    {4, "score", NULL},
    {4, "board", "[[2,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]"},
    {4, "board", "[[2]]"},
    {4, "board", NULL},
    {4, "move", "\"sideways\""},
    {4, "move", NULL},
    {4, "seat", "1"},
    {4, "spawn", "{\"cell\":\"z9\",\"value\":2}"},
    {4, "spawn", "{\"cell\":\"a1\",\"value\":8}"},
    {4, "spawn", NULL},
    {4, "status", "\"won\""},
    {4, "turn", "null"},
    {4, "seq", "40"},
};

TEST_EACH(the_first_wrong_line_is_named, forgeries) {
    int number = forgeries[_i].number;
    assert_wrong_at(edited(record_sample(), (size_t)number, forgeries[_i].key, forgeries[_i].value),
                    number);
}

TEST(a_line_that_is_missing_repeated_or_garbled_is_named) {
    const char *log = record_sample(), *fourth = line_of(log, 4);
    assert_wrong_at(replaced(log, fourth, ""), 4);
    assert_wrong_at(replaced(log, fourth, repeated(fourth, 2)), 5);
    assert_wrong_at(replaced(log, fourth, textf("%.40s\n", fourth)), 4);
    assert_wrong_at(replaced(log, fourth, textf("\n\n{\"score\":0,%s", fourth + 1)), 6);
    assert_wrong_at(replaced(log, fourth, textf("%s\n", repeated("[", 5000))), 4);
    assert_wrong_at(replaced(log, line_of(log, 1), ""), 1);
}

TEST(a_spawn_that_the_rules_allow_must_still_match_the_seed) {
    const char *board = "2,0,0,0" EMPTY_ROWS;
    const char *log = RUN("right\n", "--board", board, "--seed", "1").out;
    const char *other = RUN("right\n", "--board", board, "--seed", "2").out;
    ck_assert_str_ne(column(log, "spawn"), column(other, "spawn"));
    const char *spliced = textf("%s%s", line_of(log, 1), line_of(other, 2));
    assert_wrong_at(spliced, 2);

    file_write("unseeded.jsonl", edited(spliced, 1, "seed", NULL));
    assert_holds("unseeded.jsonl");
}

TEST(an_undo_cannot_be_hidden_or_invented) {
    const char *log = RUN("left\nup\nundo\n", "--seed", "7").out;
    assert_events(log, "start move move undo");
    assert_wrong_at(edited(log, 4, "practice", NULL), 4);
    assert_wrong_at(edited(log, 4, "board", field(event_at(log, 0), "board")), 4);
}

TEST(a_result_must_be_the_true_one) {
    const char *log = RUN("left\n", "--size", "3", "--board", NEARLY_LOST).out;
    assert_wrong_at(edited(log, 3, "result", "\"won\""), 3);
}

TEST(a_line_has_at_most_64_kib) {
    const char *log = record_sample(), *second = line_of(log, 2);
    int room = PARLOR_MAX_LINE - (int)strlen(second) + 1;
    file_write("longest.jsonl", replaced(log, second, textf("%*s%s", room, "", second)));
    assert_holds("longest.jsonl");
    assert_wrong_at(replaced(log, second, textf("%*s%s", room + 1, "", second)), 2);
}

static const char *untidy(const char *log) {
    buffer out = {0};
    buffer_add(&out, "\uFEFF");
    json_t *events = events_of(log);
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        json_put(event, "weather", json_string("fine"));
        buffer_add(&out, "  ");
        json_add_line(&out, json_incref(event), JSON_SORT_KEYS);
        buffer_add(&out, "\n{\"event\":\"applause\"}\n");
    }
    return replaced(replaced(own_text(&out), ",", " , "), "\n", " \r\n");
}

TEST(an_untidy_log_with_unknown_events_and_fields_reads_like_a_clean_one) {
    const char *log = record_sample();
    const char *verdict = RUN("", "verify", "game.jsonl").out;
    file_write("game.jsonl", untidy(log));
    outcome run = RUN("", "verify", "game.jsonl");
    assert_clean(run);
    ck_assert_str_eq(run.out, verdict);
    outcome replayed = RUN("", "replay", "game.jsonl", "--speed", "max");
    assert_clean(replayed);
    ck_assert_str_eq(column(replayed.out, "board"), column(log, "board"));
}

TEST(a_torn_last_line_is_only_a_warning) {
    const char *log = record_sample();
    size_t lines = count_of(log, "\n");
    file_write_bytes("game.jsonl", log, strlen(log) - 25);
    outcome run = RUN("", "verify", "game.jsonl");
    assert_refused(run, 0, textf("game.jsonl:%zu: ", lines));
    assert_contains(run.out, "ok");

    outcome replayed = RUN("", "replay", "game.jsonl", "--speed", "max");
    assert_refused(replayed, 0, "torn");
    ck_assert_str_eq(story_of(replayed.out), story_of(replaced(log, line_of(log, lines), "")));
}

static const char *const not_logs[] = {"",
                                       "\n\n",
                                       "a shopping list\n",
                                       "{\"a\":1}\n",
                                       "[1,2]\n",
                                       "{\"event\":\"sta",
                                       "\x1F\x8B\x08\xFF\xFE"};

TEST_EACH(a_file_without_a_game_does_not_hold, not_logs) {
    file_write("other", not_logs[_i]);
    assert_refused(RUN("", "verify", "other"), 1, "other");
    assert_refused(RUN("", "replay", "other"), 1, "other");
}

TEST(a_folder_is_not_a_log) {
    file_write("folder/file", "");
    assert_refused(RUN("", "verify", "folder"), 1, "directory");
    assert_refused(RUN("", "replay", "folder"), 1, "directory");
}
