#include "support/audit.h"

#include "support/hardship.h"

#include <glob.h>

#define HOSTED DATA_FOLDER "/hosted"

/* Each is an object: `games` by id, and `scores` by the key of a row. */
typedef struct books {
    json_t *games, *scores;
} books;

static void release_json(void *value) {
    json_decref(value);
}

static json_t *new_object(void) {
    return own(json_object(), release_json);
}

static const char *text_of(const json_t *value) {
    buffer text = {0};
    json_add(&text, json_deep_copy(value), JSON_SORT_KEYS);
    return own_text(&text);
}

static bool is_practice(const json_t *event) {
    return json_is_true(json_object_get(event, "practice"));
}

static bool is_a(const json_t *event, const char *name) {
    return str_equal(json_text_at(event, "event"), name);
}

/* A line that lacks only its newline counts, and a torn one does not. */
static json_t *events_in(const char *path) {
    json_t *events = events_of(whole_lines(path));
    const char *end = strrchr(file_read(path), '\n');
    json_t *last = end ? json_loads(end, 0, NULL) : NULL;
    if (last)
        json_array_append_new(events, last);
    return events;
}

bool over_is_kept(const json_t *over) {
    return json_number_at(over, "ply") > 0 || is_practice(over);
}

static bool same_end(const json_t *a, const json_t *b) {
    static const char *const keys[] = {"event",  "id",     "seq",    "time",  "ply",
                                       "result", "winner", "reason", "board", "score"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *x = json_object_get(a, keys[i]), *y = json_object_get(b, keys[i]);
        if ((x || y) && !json_equal(x, y))
            return false;
    }
    return true;
}

bool over_is_logged(const json_t *over) {
    glob_t found = {0};
    glob(textf(HOSTED "/*_%s_*.jsonl", json_text_at(over, "id")), GLOB_NOSORT, NULL, &found);
    size_t times = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const json_t *events = events_in(found.gl_pathv[i]);
        for (size_t k = 0; k < json_array_size(events); k++)
            times += same_end(json_array_get(events, k), over);
    }
    globfree(&found);
    return times == 1;
}

static const char *score_key(const json_t *game, const char *name) {
    json_t *options = own(json_deep_copy(json_object_get(game, "options")), release_json);
    json_object_del(options, "side");
    return textf("%s %s %s", json_text_at(game, "game"), text_of(options), name);
}

static const char *player_of(const json_t *game, size_t seat) {
    return json_string_value(json_array_get(json_object_get(game, "players"), seat));
}

static void raise_number(json_t *numbers, const char *key, int64_t number) {
    if (number > json_number_at(numbers, key))
        json_put(numbers, key, json_integer(number));
}

static json_t *score_row(const books *b, const char *key, const char *blank) {
    if (!json_object_get(b->scores, key))
        json_put(b->scores, key, json_loads(blank, 0, NULL));
    return json_object_get(b->scores, key);
}

/* A seat without a token is the computer's. */
static void count_result(const books *b, const json_t *start, const json_t *over) {
    const json_t *winner = json_object_get(over, "winner");
    if (!winner && !str_equal(json_text_at(over, "result"), "draw"))
        return;
    for (size_t seat = 0; seat < 2; seat++) {
        if (!json_string_length(json_array_get(json_object_get(start, "token_hashes"), seat)))
            continue;
        json_t *row = score_row(b, score_key(start, player_of(start, seat)),
                                "{\"wins\":0,\"draws\":0,\"losses\":0}");
        const char *column = !winner                                      ? "draws"
                             : (size_t)json_integer_value(winner) == seat ? "wins"
                                                                          : "losses";
        raise_number(row, column, json_number_at(row, column) + 1);
    }
}

static void enter_log(const books *b, const char *path) {
    const json_t *events = events_in(path), *start = json_array_get(events, 0), *last = start;
    int64_t made = 0, undone = 0;
    for (size_t i = 1; i < json_array_size(events); i++) {
        last = json_array_get(events, i);
        made += is_a(last, "move");
        undone += is_a(last, "undo");
        int64_t score = json_number_at(last, "score");
        if (!is_practice(last) && score > 0)
            raise_number(score_row(b, score_key(start, player_of(start, 0)), "{}"), "best", score);
        if (!is_practice(last) && is_a(last, "over") && player_of(start, 1))
            count_result(b, start, last);
    }
    const char *id = json_text_at(start, "id");
    ck_assert_msg(made > 0, "%s is the log of a game without a move", path);
    ck_assert_msg(!json_object_get(b->games, id), "the game %s has two logs", id);
    json_put(b->games, id,
             json_pack("{sO sO sO sO sO? sO? sO? sI sb ss}", "game", json_object_get(start, "game"),
                       "options", json_object_get(start, "options"), "players",
                       json_object_get(start, "players"), "time", json_object_get(start, "time"),
                       "result", json_object_get(last, "result"), "winner",
                       json_object_get(last, "winner"), "score", json_object_get(last, "score"),
                       "moves", (json_int_t)(made - undone), "practice", is_practice(last), "log",
                       absolute(path)));
}

static json_t *printed_by(const char *subcommand) {
    outcome run = RUN("", subcommand, "--json");
    assert_clean(run);
    return parse_json(run.out);
}

static void assert_row(const json_t *row, json_t *due) {
    const char *key;
    json_t *value;
    json_object_foreach (due, key, value) {
        const json_t *listed = json_object_get(row, key);
        if (!json_equal(listed ? listed : json_null(), value))
            ck_abort_msg("the ledger has %s\nbut the logs give %s", text_of(row), text_of(due));
    }
}

static void assert_all_listed(json_t *due, const json_t *listed) {
    const char *key;
    json_t *value;
    json_object_foreach (due, key, value)
        if (!json_object_get(listed, key))
            ck_abort_msg("the ledger lacks %s: %s", key, text_of(value));
}

static void note_listed(json_t *listed, const char *key) {
    ck_assert_msg(!json_object_get(listed, key), "the ledger has %s twice", key);
    json_put(listed, key, json_true());
}

/* Returns, by the key of a score's row, how high the games that were cut short can have put it. */
static json_t *check_history(const books *b, const json_t *cut_short) {
    json_t *rows = printed_by("history"), *listed = new_object(), *reach = new_object();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *id = json_text_at(row, "id");
        json_t *due = json_object_get(b->games, id);
        note_listed(listed, id);
        if (!due && !json_object_get(cut_short, id))
            ck_abort_msg("no log has the game %s", text_of(row));
        assert_row(row, due ? due : parse_json("{\"result\":null,\"log\":null}"));
        raise_number(reach, score_key(row, player_of(row, 0)), json_number_at(cut_short, id));
    }
    assert_all_listed(b->games, listed);
    return reach;
}

static void check_scores(const books *b, const json_t *reach) {
    json_t *rows = printed_by("scores"), *listed = new_object();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *key = score_key(row, json_text_at(row, "name"));
        json_t *due = json_object_get(b->scores, key);
        note_listed(listed, key);
        int64_t best = json_number_at(row, "best");
        if (best > json_number_at(due, "best") && best <= json_number_at(reach, key))
            continue;
        ck_assert_msg(due, "no log accounts for %s", text_of(row));
        assert_row(row, due);
    }
    assert_all_listed(b->scores, listed);
}

size_t assert_ledger_equals_logs(const json_t *cut_short) {
    outcome run = SHELL("exec \"$0\" verify " HOSTED "/*.jsonl");
    ck_assert_msg(run.status == 0, "%.4000s", run.err);
    books b = {new_object(), new_object()};
    glob_t logs = {0};
    glob(HOSTED "/*.jsonl", 0, NULL, &logs);
    for (size_t i = 0; i < logs.gl_pathc; i++)
        enter_log(&b, logs.gl_pathv[i]);
    globfree(&logs);
    check_scores(&b, check_history(&b, cut_short));
    return json_object_size(b.games);
}
