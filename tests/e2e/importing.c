/* Games from other programs, in replay, review, verify and import. */
#include "support/games.h"
#include "support/records.h"

#define HEADER(pieces, more)                                                                       \
    "{\"finalBoard\":{\"pieces\":[" pieces "]" more                                                \
    "},\"type\":\"org.andstatus.game2048:GameRecord:2\"}\n"
#define TILE(rank, x, y)                                                                           \
    "{\"moves\":[{\"move\":\"place\",\"first\":{\"piece\":" #rank ",\"square\":{\"x\":" #x         \
    ",\"y\":" #y "}}}]}"
#define SLIDE(way, moves) "{\"player\":\"user\",\"ply\":\"" way "\",\"moves\":[" moves "]}"
#define ONE(x, to)                                                                                 \
    "{\"move\":\"one\",\"first\":{\"piece\":1,\"square\":{\"x\":" #x                               \
    ",\"y\":0}},\"destination\":{\"x\":" #to ",\"y\":0}}"

/* On 3x3, it opens with one 2, which slides left, and a 4 appears. */
#define ONE_MOVE TILE(1, 1, 0) SLIDE("left", ONE(1, 0)) TILE(2, 2, 2)
#define ITS_END "1,0,0,0,0,0,0,0,2"

/* The log of a whole game, which is in no history. */
static const char *played(const char *player, const char *size, const char *seed) {
    assert_clean(
        SHELL(textf("rm -f own.jsonl; \"$0\" arena 2048 --player %s --size %s --seed %s --games 1"
                    " --max-moves 1500 --log own.jsonl",
                    player, size, seed)));
    return file_read("own.jsonl");
}

static const char *replayed(const char *path) {
    outcome run = RUN("", "replay", path, "--speed", "max", "--frontend", "stdio");
    assert_clean(run);
    return run.out;
}

static const char *as_new_verse(const char *log) {
    return as_verse(log, 0, 200);
}

static const struct {
    const char *(*write)(const char *log);
    const char *size;
    const char *filter;
} files[] = {
    {as_old_verse, "4", "cat"},
    {as_old_verse, "4", "iconv -f UTF-8 -t UTF-16"},
    {as_old_verse, "4", "(printf '\\357\\273\\277'; cat; printf '\\r\\n')"},
    {as_new_verse, "4", "cat"},
    {as_new_verse, "4", "(printf '\\n  '; cat)"},
    {as_android, "4", "(echo; cat)"},
    {as_new_verse, "3", "iconv -f UTF-8 -t UTF-16BE"},
    {as_new_verse, "5", "(cat; echo ' ') | iconv -f UTF-8 -t UTF-16LE"},
    {as_android, "4", "cat"},
    {as_android, "3", "sed 's/$/\\r/'"},
};

TEST_EACH(a_record_shows_the_game_that_was_played, files) {
    const char *log = played("random", files[_i].size, "3");
    file_write("plain", files[_i].write(log));
    assert_clean(SHELL(textf("cat plain | %s >game", files[_i].filter)));
    const char *shown = replayed("game");
    ck_assert_str_eq(column(shown, "board"), column(log, "board"));
    ck_assert_str_eq(column(shown, "score"), column(log, "score"));
    assert_field(event_at(shown, -1), "result", "lost");
    assert_field(event_at(shown, -1), "practice", "true");
    assert_contains(RUN("", "verify", "game").out, "game: ok, 1 game");
    assert_contains(RUN("", "review", "game").out, "Accuracy: ");
    assert_contains(SHELL("cat game | \"$0\" verify -").out, "standard input: ok, 1 game");
    ck_assert_uint_eq(log_count(), 0);
}

TEST(a_long_game_has_lines_far_over_the_limit_for_logs) {
    const char *log = played("quick", "4", "1"), *record = as_android(log);
    ck_assert_uint_gt(strlen(line_of(record, 2)), 65536);
    file_write("game", record);
    assert_contains(RUN("", "verify", "game").out, "1500 moves");
    file_write("old", as_old_verse(log));
    assert_contains(RUN("", "verify", "old").out, "1500 moves");
}

TEST(a_space_is_a_record_even_at_the_end) {
    file_write("game", "replay_!/ "); /* 2s in the left column and the far corner; then up */
    assert_refused(RUN("", "verify", "game"), 1, "move 1: the new tile is put in row 1, column 1");
    file_write("game", "replay_%/ \n");
    ck_assert_str_eq(board_of(event_at(replayed("game"), -1)), "2,2,0,2/0,0,0,0/0,0,0,0/0,0,0,0");
}

static const struct {
    int resolution, count, milliseconds;
} pauses[] = {{0, 255, 255}, {1, 0, 256}, {2, 10, 1144}, {7, 1, 1065454}, {7, 255, 250}};

TEST_EACH(the_pauses_of_a_replay_are_kept, pauses) {
    file_write("game",
               as_verse(played("random", "3", "1"), pauses[_i].resolution, pauses[_i].count));
    const char *shown = replayed("game");
    ck_assert_int_eq(json_number_at(event_at(shown, 2), "time") -
                         json_number_at(event_at(shown, 1), "time"),
                     pauses[_i].milliseconds);
}

TEST(an_android_game_may_open_with_one_tile) {
    file_write("game", HEADER(ITS_END, ",\"score\":0") ONE_MOVE);
    const char *shown = replayed("game");
    ck_assert_str_eq(board_of(event_at(shown, 0)), "0,2,0/0,0,0/0,0,0");
    ck_assert_str_eq(board_of(event_at(shown, 1)), "2,0,0/0,0,0/0,0,4");
}

TEST(an_android_record_that_stops_early_is_used_with_a_warning) {
    file_write("game", HEADER("1,1,1,0,0,0,0,0,2", ",\"plyNumber\":99") ONE_MOVE);
    outcome run = RUN("", "import", "game");
    assert_refused(run, 0, "warning: it stops after move 1");
    assert_contains(run.out, "1 move, 0 points");
}

static const struct {
    const char *text, *cause;
} damage[] = {
    {"replay_", "2048verse replay: before move 1: the file ends"},
    {"replay_  ", "2048verse replay: before move 1: two opening tiles"},
    {"replay_ !", "2048verse replay: it has no moves"},
    {"replay_ $!", "2048verse replay, move 1: up is not a legal move"},
    {"replay_%/ \t", "2048verse replay, move 2: the character U+0009"},
    {"replay_%/ \xC3", "2048verse replay, move 2: the text is neither"},
    {"4x4-1_00001000", "2048verse replay, move 1: the file ends in the middle"},
    {"4x4-1_000010009", "2048verse replay, move 1: a new tile is neither a 2 nor a 4"},
    {"4x4-1_000010051", "2048verse replay, move 1: a new tile is put outside"},
    {"3x4-1_000010001", "2048verse replay: Parlor cannot play a board of 3x4"},
    {"2x2-1_000010001", "2048verse replay: Parlor cannot play its board of 2x2"},
    {HEADER("0,0,0,0,0,0,0,0,0,0,0,0", "") ONE_MOVE,
     "(andstatus): Parlor cannot play a board of 12 cells"},
    {HEADER(ITS_END, "") ONE_MOVE "{\"player\":\"us", "(andstatus), move 2: the JSON is damaged"},
    {HEADER(ITS_END, "") ONE_MOVE TILE(1, 1, 1), "move 2: a new tile comes where a slide is due"},
    {HEADER(ITS_END, "") ONE_MOVE SLIDE("up", "") SLIDE("left", ""), "move 2: no new tile follows"},
    {HEADER(ITS_END, "") ONE_MOVE SLIDE("\\u001b[", "") TILE(1, 1, 1), "move 2: ?[ is not a legal"},
    {HEADER(ITS_END, "") TILE(1, 1, 0) SLIDE("left", ONE(2, 0)) TILE(2, 2, 2),
     "move 1: the tiles that left"},
    {HEADER(ITS_END, "") TILE(1, 1, 0) SLIDE("right", ONE(1, 0)) TILE(2, 2, 2),
     "move 1: right does not bring"},
    {HEADER(ITS_END, "") TILE(1, 1, 0) SLIDE("left", "") TILE(3, 2, 2),
     "move 1: a new tile is neither"},
    {HEADER("1,0,0,0,0,0,0,0,1", ",\"plyNumber\":3") ONE_MOVE,
     "after move 1, the board is not the header's"},
    {HEADER(ITS_END, ",\"score\":8") ONE_MOVE, "after move 1, the score is not the header's"},
    {"{\"type\":\"org.andstatus.game2048:GameRecord:3\"}",
     "its type is 'org.andstatus.game2048:GameRecord:3'"},
};

TEST_EACH(damage_is_refused_with_the_format_and_the_move, damage) {
    static const char *const verbs[] = {"verify", "review", "replay", "import"};
    file_write("game", damage[_i].text);
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        assert_refused(RUN("", verbs[i], "game"), 1, damage[_i].cause);
    ck_assert_uint_eq(log_count(), 0);
}

TEST(an_import_is_practice_and_is_kept_once) {
    const char *log = played("random", "4", "5");
    file_write("android", as_android(log));
    file_write("verse", as_old_verse(log));
    assert_contains(RUN("", "import", "android", "--name", "ada").out, "android: imported as ");
    assert_clean(SHELL("mv " LOGS_FOLDER "/*.jsonl " LOGS_FOLDER "/mine.jsonl"));
    outcome again = RUN("", "import", "android", "verse");
    assert_clean(again);
    ck_assert_uint_eq(count_of(again.out, "already in the history"), 2);
    ck_assert_uint_eq(log_count(), 1);
    assert_holds(only_log());

    json_t *games = parse_json(RUN("", "history", "--json").out), *game = json_array_get(games, 0);
    ck_assert_uint_eq(json_array_size(games), 1);
    assert_field(game, "practice", "true");
    assert_field(game, "imported", "true");
    assert_field(game, "players", "[\"ada\"]");
    assert_field(game, "time", "1613145600000");
    assert_field(game, "score", field(event_at(log, -1), "score"));
    assert_contains(RUN("", "history").out, "practice, imported");
    ck_assert_str_eq(RUN("", "scores", "--json").out, "[]\n");
    ck_assert_str_eq(RUN("", "stats", "--json").out, "[]\n");
    assert_field(event_at(RUN("", "drill", "--name", "ada").out, 0), "id", field(game, "id"));
}

TEST(an_unfinished_import_is_never_resumed) {
    file_write("game", HEADER(ITS_END, "") ONE_MOVE);
    assert_clean(RUN("", "import", "game"));
    assert_field(event_at(RUN("", "--size", "3", "--resume").out, 0), "event", "start");
}

TEST(a_bad_file_does_not_keep_the_others_out) {
    file_write("good", as_old_verse(played("random", "4", "5")));
    file_write("note", "dear diary\n");
    outcome run = RUN("", "import", "missing", "note", "own.jsonl", "good");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "missing: No such file");
    assert_contains(run.err, "note: not a recorded game in any format");
    assert_contains(run.err, "own.jsonl: this is a log of Parlor's own");
    assert_contains(run.out, "good: imported");
    ck_assert_uint_eq(log_count(), 1);
}
