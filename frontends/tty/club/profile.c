/* A player's profile: ratings and their graph, bests, rivals and recent games. */
#include "club/pages.h"

#include "club/rating_graph.h"
#include "club/wording.h"

#include <inttypes.h>

enum { GRAPH_ROWS = 4, ROWS_UNDER_GRAPH = 8 };

static const char *shown_name(const club *c) {
    return *c->player ? c->player : club_account(&c->replies);
}

static void ask(club *c) {
    if (*shown_name(c))
        club_ask(c, "player %s", shown_name(c));
}

static void add_record(buffer *out, const json_t *record) {
    buffer_print(out, "%" PRId64 " won, %" PRId64 " drawn, %" PRId64 " lost",
                 json_number_at(record, "wins"), json_number_at(record, "draws"),
                 json_number_at(record, "losses"));
}

static void add_intro(const club *c, const json_t *player, buffer *out) {
    const json_t *versus = json_object_get(player, "versus");
    int64_t streak = json_number_at(player, "streak");
    buffer_print(out, "%.128s, here since ", json_text_at(player, "name"));
    date_add(out, json_number_at(player, "since"), false);
    buffer_add(out, ".");
    if (streak > 0)
        buffer_print(out, " Daily streak: %" PRId64 ".", streak);
    if (json_is_object(versus)) {
        buffer_add(out, "\nAgainst you: ");
        add_record(out, versus);
        buffer_add(out, ".");
    }
}

static void add_ratings(const club *c, sheet *s, json_t *ratings) {
    const char *game;
    json_t *rating;
    json_object_foreach (ratings, game, rating) {
        char label[64], value[96];
        bool provisional = json_flag_at(rating, "provisional");
        PRINT(label, "%.40s rating", club_game_title(&c->replies, game));
        int64_t games = json_number_at(rating, "games");
        PRINT(value, "%" PRId64 " game%s  %.0f%s", games, games == 1 ? "" : "s",
              club_rating_in(rating, "rating"), provisional ? "?" : "");
        PRINT(sheet_add(s, label, value)->remark, "%s, give or take %.0f.",
              provisional ? "Provisional" : "Established",
              2 * CLAMP(json_real_at(rating, "deviation"), 0, 9999));
    }
}

static void add_game_and_options(const club *c, const json_t *row, buffer *label) {
    buffer_print(label, "%.40s ", club_game_title(&c->replies, json_text_at(row, "game")));
    buffer options = {0};
    json_describe_options(&options, json_object_get(row, "options"));
    buffer_add(label, buffer_text(&options));
    buffer_free(&options);
}

typedef struct row_text {
    buffer label, value;
} row_text;

static deed *add_row(sheet *s, row_text *text) {
    deed *d = sheet_add(s, buffer_text(&text->label), buffer_text(&text->value));
    buffer_free(&text->label);
    buffer_free(&text->value);
    return d;
}

static void add_best(const club *c, sheet *s, const json_t *row) {
    row_text text = {0};
    add_game_and_options(c, row, &text.label);
    buffer_print(&text.value, "%" PRId64, json_number_at(row, "best"));
    deed_replay(add_row(s, &text), json_text_at(row, "id"), true);
}

static void add_tally(const club *c, sheet *s, const json_t *row) {
    row_text text = {0};
    add_game_and_options(c, row, &text.label);
    add_record(&text.value, row);
    add_row(s, &text);
}

static void add_rival(const club *c, sheet *s, const json_t *rival) {
    row_text text = {0};
    buffer_add(&text.label, json_text_at(rival, "name"));
    add_record(&text.value, rival);
    PRINT(add_row(s, &text)->player, "%s", json_text_at(rival, "name"));
}

void profile_page_add_game(const club *c, sheet *s, const json_t *game) {
    const json_t *players = json_object_get(game, "players");
    const char *result = json_text_at(game, "result");
    bool for_two = json_array_size(players) > 1;
    int64_t seat = json_number_at(game, "seat");
    row_text text = {0};
    date_add(&text.label, json_number_at(game, "time"), true);
    buffer_print(&text.label, "  %.40s", club_game_title(&c->replies, json_text_at(game, "game")));
    const char *other = json_string_value(json_array_get(players, seat == 0));
    if (for_two && other) {
        buffer_add(&text.label, " against ");
        name_add_marked(&text.label, other, mark_in_game(game, seat == 0));
    }
    wording_add_terms_of(&text.label, game);
    buffer_add(&text.label, json_flag_at(game, "practice") ? ", practice" : "");
    if (!for_two)
        buffer_print(&text.value, "%" PRId64 " points", json_number_at(game, "score"));
    else if (str_equal(result, "won") && json_number_at(game, "winner") != seat)
        buffer_add(&text.value, "lost");
    else
        buffer_print(&text.value, "%.16s", result);
    if (json_object_get(game, "change"))
        buffer_print(&text.value, " (%+.0f)", club_rating_in(game, "change"));
    buffer_add(&text.value, json_flag_at(game, "void") ? ", void" : "");
    deed *row = add_row(s, &text);
    if (!json_flag_at(game, "log_deleted"))
        deed_replay(row, json_text_at(game, "id"), !for_two);
}

static void build(club *c, sheet *s) {
    static const struct {
        const char *field, *heading;
        void (*add)(const club *c, sheet *s, const json_t *row);
    } parts[] = {{"best", "Best scores", add_best},
                 {"rivals", "Head to head", add_rival},
                 {"recent", "Recent games", profile_page_add_game},
                 {"tallies", "All results", add_tally}};
    const json_t *player = c->replies.said[SAID_PLAYER];
    if (!*shown_name(c)) {
        buffer_add(&s->intro, "A profile keeps your ratings, best scores and games.");
        deed *d = sheet_add(s, "Claim a name to have one", "");
        d->page = CLUB_ACCOUNT;
        d->verb = "choose";
    }
    if (!player || !*shown_name(c))
        return;
    add_intro(c, player, &s->intro);
    add_ratings(c, s, json_object_get(player, "ratings"));
    if (json_array_size(json_object_get(player, "recent")))
        sheet_add_command(s, "Progress, week by week", "", "progress name=%s",
                          json_text_at(player, "name"))
            ->verb = "show";
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const json_t *rows = json_object_get(player, parts[i].field);
        if (json_array_size(rows))
            sheet_add_heading(s, parts[i].heading);
        for (size_t row = 0; row < json_array_size(rows); row++)
            parts[i].add(c, s, json_array_get(rows, row));
    }
    if (!s->rows.count)
        sheet_add_note(s, "No finished games yet.");
}

/* The graph is of the selected rating, or else of the last one above the selection. */
static int draw(club *c, area where, const palette *p) {
    json_t *ratings = json_object_get(c->replies.said[SAID_PLAYER], "ratings");
    const char *game;
    json_t *rating, *history = NULL;
    int row = 0;
    json_object_foreach (ratings, game, rating)
        if (row++ <= c->sheet.rows.selected)
            history = json_object_get(rating, "history");
    if (!*shown_name(c) || json_array_size(history) < 2 ||
        where.height < GRAPH_ROWS + ROWS_UNDER_GRAPH)
        return 0;
    rating_graph_draw((area){where.top, where.left + 2, GRAPH_ROWS, where.width - 3}, p, history);
    return GRAPH_ROWS + 1;
}

const club_page profile_page = {.tab = "Profile", .build = build, .ask = ask, .draw = draw};
