/* Files as editors, Windows and spreadsheets save them, and files that are something else. */
#include "support/games.h"
#include "support/hardship.h"

#define BOARD "2,0,0,4/0,8,0,0/0,0,16,0/0,0,0,2048"
#define BOARD_FILE "2,0,0,4\n0,8,0,0\n0,0,16,0\n0,0,0,2048\n"

/* Each is a shell filter. */
#define MARKED "printf '\\357\\273\\277'; cat"
#define CRLF "sed 's/$/\\r/'"
#define ANY_TEXT                                                                                   \
    MARKED, CRLF, "{ " MARKED "; } | " CRLF, "echo; sed G", "sed 's/^/ \\t/; s/$/\\t /'",          \
        "head -c -1"
#define UTF16                                                                                      \
    "iconv -t UTF-16", "iconv -t UTF-16LE", "iconv -t UTF-16BE",                                   \
        "{ " MARKED "; } | " CRLF " | iconv -t UTF-16BE"

static void save_as(const char *path, const char *text, const char *filter) {
    file_write("clean", text);
    file_write(path, "");
    assert_clean(SHELL(textf("{ %s; } < clean > %s", filter, path)));
    ck_assert_int_eq(SHELL(textf("cmp -s clean %s", path)).status, 1);
}

static const char *const readers[] = {"verify", "review", "replay --speed max"};

static outcome read_log(size_t reader) {
    return SHELL_CAPPED(textf("exec \"$0\" %s game.jsonl", readers[reader]));
}

static const char *const log_forms[] = {ANY_TEXT, "sed 's/[,:]/ &\\t/g'"};

TEST_EACH(a_log_reads_and_resumes_like_a_clean_one, log_forms) {
    const char *log = record_sample(), *clean[COUNT_OF(readers)];
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        clean[i] = read_log(i).out;
    save_as("game.jsonl", log, log_forms[_i]);
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        outcome run = read_log(i);
        assert_clean(run);
        ck_assert_str_eq(run.out, clean[i]);
    }
    outcome resumed = RUN(circling(4), "--resume", "--log", "game.jsonl");
    assert_clean(resumed);
    ck_assert_str_eq(board_of(event_at(resumed.out, 0)), board_of(event_at(log, -1)));
    assert_holds("game.jsonl");
}

static const char *const wide_forms[] = {UTF16};

TEST_EACH(a_log_in_utf16_is_named_as_such_and_never_added_to, wide_forms) {
    save_as("game.jsonl", record_sample(), wide_forms[_i]);
    const char *before = fingerprint("game.*");
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        assert_refused(read_log(i), 1, "game.jsonl:1: the text is UTF-16");
    assert_refused(RUN("left\n", "--log", "game.jsonl"), 1, "UTF-16");
    ck_assert_str_eq(fingerprint("game.*"), before);
}

static const struct {
    const char *filter, *cause;
} strangers[] = {
    {"true", "the file is empty"},
    {"printf 'milk\\neggs\\n'", "game.jsonl: not a Parlor log\n"},
    {"printf '\\n\\nmilk'", "game.jsonl: not a Parlor log\n"},
    {"printf '{\\n  \"a\": 1\\n}\\n'", "game.jsonl: not a Parlor log\n"},
    {"gzip", "binary data"},
    {"cat \"$0\"", "binary data"},
    {"head -c 100000 /dev/zero", "binary data"},
    {"cat " DATA_FOLDER "/scores.db", "binary data"},
    {"echo '{\"level\":\"info\",\"msg\":\"up\"}'", "not a Parlor event"},
    {"echo '{\"event\":\"click\",\"x\":3}'", "not a Parlor log"},
    {"echo '{\"event\":\"start\",\"job\":\"backup\"}'", "not a Parlor log"},
    {"sed 's/\"format\":1/\"format\":2/'", "format 2 is newer"},
    {"echo '{\"event\":\"start\",\"format\":2,\"at\":\"noon\"}'", "format 2 is newer"},
    {"echo '{\"event\":\"header\",\"format\":2}'", "format 2 is newer"},
};

TEST_EACH(what_is_not_a_log_is_refused_by_its_cause, strangers) {
    save_as("game.jsonl", record_sample(), strangers[_i].filter);
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        outcome run = read_log(i);
        assert_refused(run, 1, strangers[_i].cause);
        assert_contains(run.err, "game.jsonl");
        ck_assert_str_eq(run.out, "");
    }
}

static const char *const board_forms[] = {ANY_TEXT,
                                          UTF16,
                                          "tr '\\n' '\\r'",
                                          "tr , '\\t'",
                                          "tr , ';'",
                                          "tr , ' '",
                                          "sed 's/,/, /g'",
                                          "sed 's/[0-9][0-9]*/\"&\"/g'",
                                          "sed 's/$/,,/'; echo ,,,,,",
                                          "echo 'Puzzle 12'; echo ======; cat",
                                          "echo 'Saved 12/03/2024,,,'; echo ,,,; cat",
                                          "echo sep=,; cat",
                                          "echo A,B,C,D; cat",
                                          "echo '# 2,2,2,2'; sed 's/$/ #REFERENCE row/'",
                                          "echo '// nearly won'; cat",
                                          "echo '# was #REF! before'; cat"};

TEST_EACH(a_board_reads_like_a_clean_one, board_forms) {
    save_as("board.csv", BOARD_FILE, board_forms[_i]);
    outcome run = RUN("", "--board", "@board.csv");
    assert_clean(run);
    ck_assert_str_eq(board_of(event_at(run.out, 0)), BOARD);
}

static const char *const failed_cells[] = {"#REF!", "#N/A", "#DIV/0!", "#NAME?", "#WERT!"};

TEST_EACH(a_spreadsheets_error_is_no_comment, failed_cells) {
    const char *cell = failed_cells[_i];
    file_write("board.csv", replaced(BOARD_FILE, "16", cell));
    assert_refused(RUN("", "--board", "@board.csv"), 2, textf("row 3: '%s'", cell));
    file_write("board.csv", replaced(BOARD_FILE, "2,0,0,4", repeated(textf("%s,", cell), 4)));
    assert_refused(RUN("", "--board", "@board.csv"), 2, textf("row 1: '%s'", cell));
}

static const char *const config_forms[] = {ANY_TEXT,
                                           UTF16,
                                           "tr '\\n' '\\r'",
                                           "sed 's/ = /\\t=\\t/'",
                                           "sed 's/ = /=/'",
                                           "sed 's/$/ ; why not/'",
                                           "echo '; mine'; echo '# all mine'; cat",
                                           "echo '[My settings]'; cat"};

TEST_EACH(settings_read_like_clean_ones, config_forms) {
    save_as(CONFIG_FILE, "name = Zoë B\n[2048]\nsize = 5\nrules = twos\n", config_forms[_i]);
    outcome run = RUN("", NULL);
    assert_clean(run);
    assert_field(event_at(run.out, 0), "players", "[\"Zoë B\"]");
    assert_field(event_at(run.out, 0), "options", "{\"rules\":\"twos\",\"size\":5}");
}

TEST(a_bare_title_above_settings_is_named_with_its_mend) {
    file_write(CONFIG_FILE, "My settings\nsize = 5\n");
    assert_refused(RUN("", NULL), 2,
                   "config.ini:1: expected NAME = VALUE, a [section], or a comment");
}
