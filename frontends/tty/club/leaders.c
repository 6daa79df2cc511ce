/* The leaderboards: best scores, or ratings in a game for two. */
#include "club/pages.h"

#include <inttypes.h>

void leaders_page_load(club *c) {
    game_form *form = &c->leaders;
    game_form_load(form, json_object_get(c->replies.said[SAID_GAMES], "games"), NULL);
    for (size_t i = 0; i < json_array_size(form->games); i++) {
        json_t *game = json_array_get(form->games, i), *options = json_object_get(game, "options");
        if (json_number_at(game, "seats") > 1)
            json_array_clear(options);
        json_array_insert_new(options, 0,
                              game_form_extra("period", "all time|today|this week",
                                              "days are UTC days, and weeks begin on Monday"));
    }
}

static void ask(club *c) {
    const char *period = game_form_value(&c->leaders, "period");
    club_replies_forget(&c->replies, SAID_LEADERS);
    if (!json_array_size(c->leaders.games))
        return;
    const char *span = str_equal(period, "all time")    ? "all"
                       : str_equal(period, "this week") ? "week"
                                                        : "today";
    buffer options = {0};
    game_form_add_options(&c->leaders, "period", &options);
    club_ask(c, "leaders %s %s%s", game_form_game(&c->leaders), span, buffer_text(&options));
    buffer_free(&options);
}

static deed *add_place(sheet *s, const json_t *entry, bool own, const char *value) {
    bool guest = json_flag_at(entry, "guest");
    buffer label = {0};
    buffer_print(&label, "%3" PRId64 "  ", json_number_at(entry, "place"));
    club_add_entry_name(&label, entry, own);
    deed *d = sheet_add(s, buffer_text(&label), value);
    PRINT(d->player, "%s", guest ? "" : json_text_at(entry, "name"));
    sheet_last(s)->stressed = own;
    buffer_free(&label);
    return d;
}

deed *leaders_page_add_score(sheet *s, const json_t *entry, bool own) {
    char value[96], tile[32] = "";
    if (json_number_at(entry, "milestone"))
        PRINT(tile, "tile %-5" PRId64, json_number_at(entry, "milestone"));
    const char *mark = json_flag_at(entry, "void")                     ? "void  "
                       : json_is_false(json_object_get(entry, "done")) ? "playing  "
                                                                       : "";
    PRINT(value, "%s%s %7" PRId64, mark, tile, json_number_at(entry, "score"));
    deed *d = add_place(s, entry, own, value);
    deed_replay(d, json_text_at(entry, "id"), true);
    return d;
}

static void add_rating(sheet *s, const json_t *entry, bool own) {
    char value[64];
    int64_t games = json_number_at(entry, "games");
    PRINT(value, "%" PRId64 " game%s  %5.0f", games, games == 1 ? " " : "s",
          club_rating_in(entry, "rating"));
    add_place(s, entry, own, value);
}

static void build(club *c, sheet *s) {
    const json_t *reply = c->replies.said[SAID_LEADERS];
    const json_t *leaders = json_object_get(reply, "leaders");
    bool rated = json_number_at(json_array_get(c->leaders.games, c->leaders.game), "seats") > 1;
    sheet_add_form(s, &c->leaders);
    sheet_add_heading(s, rated ? "Ratings" : "Best scores");
    for (size_t i = 0; i < json_array_size(leaders); i++) {
        const json_t *entry = json_array_get(leaders, i);
        bool own = !json_flag_at(entry, "guest") &&
                   str_equal(json_text_at(entry, "name"), club_account(&c->replies));
        if (rated)
            add_rating(s, entry, own);
        else
            leaders_page_add_score(s, entry, own);
    }
    if (reply && !json_array_size(leaders))
        sheet_add_note(s, rated ? "Nobody yet. A rating is listed once it is no longer provisional."
                                : "No scores yet.");
}

const club_page leaders_page = {.tab = "Leaders", .build = build, .ask = ask};
