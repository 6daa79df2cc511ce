/* The races that can be entered or watched, and the form that opens one. */
#include "club/pages.h"

#include "kit/base/text.h"

#include <inttypes.h>

enum { LOWEST_GOAL = 64, HIGHEST_GOAL = 8192, USUAL_MINUTES = 3, USUAL_MINUTES_TO_GOAL = 30 };

/* The goals on offer are those of the game's own tiles that make a race of a fair length. */
static json_t *goal_option(const json_t *game) {
    const json_t *pieces = json_object_get(json_object_get(game, "position"), "pieces");
    buffer goals = {0};
    buffer_add(&goals, "none");
    for (size_t i = 0; i < json_array_size(pieces); i++) {
        const char *label = json_text_at(json_array_get(pieces, i), "label");
        uint64_t tile;
        if (parse_number(label, &tile) && tile >= LOWEST_GOAL && tile <= HIGHEST_GOAL)
            buffer_join(&goals, "|", label);
    }
    json_t *option = game_form_extra("goal", buffer_text(&goals),
                                     "the first to this tile wins; otherwise the best score");
    buffer_free(&goals);
    return option;
}

void races_page_load(club *c) {
    game_form *form = &c->race;
    game_form_load(form, json_object_get(c->replies.said[SAID_GAMES], "games"), NULL);
    for (size_t i = json_array_size(form->games); i-- > 0;) {
        json_t *game = json_array_get(form->games, i), *options = json_object_get(game, "options");
        if (json_number_at(game, "seats") != 1) {
            json_array_remove(form->games, i);
            continue;
        }
        json_array_append_new(options, goal_option(game));
        json_array_append_new(options, game_form_extra("minutes", "usual|1|2|3|5|10|15|30|60",
                                                       "how long the race may last"));
        json_array_append_new(
            options, game_form_extra("private", "off|on", "not listed; only its code leads there"));
    }
}

void races_page_describe(const club *c, const json_t *race, buffer *out) {
    buffer options = {0};
    json_describe_options(&options, json_object_get(race, "options"));
    buffer_print(out, "%.40s%s%.80s", club_game_title(&c->replies, json_text_at(race, "game")),
                 options.length ? " " : "", buffer_text(&options));
    buffer_free(&options);
    if (json_number_at(race, "goal"))
        buffer_print(out, ", first to %" PRId64, json_number_at(race, "goal"));
    buffer_print(out, ", %.4g min", json_real_at(race, "minutes"));
}

/* The room of an open race has the way in, for a watcher who changes their mind. */
static void add_race(const club *c, sheet *s, const json_t *race, int code_width) {
    const char *code = json_text_at(race, "race"), *state = json_text_at(race, "state");
    bool own = club_own_game_in(&c->replies, code) != NULL;
    bool enters =
        str_equal(state, "open") && !json_flag_at(c->replies.said[SAID_ACCOUNT], "came_to_watch");
    const char *verb = own                        ? "play"
                       : enters                   ? "join"
                       : str_equal(state, "over") ? "result"
                                                  : "watch";
    buffer label = {0};
    int64_t count = json_number_at(race, "count");
    char value[64];
    buffer_print(&label, "%-*.16s  ", code_width, code);
    races_page_describe(c, race, &label);
    PRINT(value, "%" PRId64 " racer%s  %s", count, count == 1 ? "" : "s", verb);
    deed *d = sheet_add_command(s, buffer_text(&label), value, "%s %s",
                                own || enters ? "join" : "watch", code);
    d->verb = verb;
    PRINT(d->watched, "%s", enters ? code : "");
    buffer_free(&label);
}

void races_page_add_rows(const club *c, sheet *s, int code_width) {
    const json_t *races = json_object_get(c->replies.said[SAID_RACES], "races");
    if (json_array_size(races))
        sheet_add_heading(s, "Races");
    for (size_t i = 0; i < json_array_size(races); i++)
        add_race(c, s, json_array_get(races, i), code_width);
}

/* The host decides what is usual, and that depends on the goal. */
static void spell_usual_minutes(const club *c, sheet *s) {
    bool has_goal = !str_equal(game_form_value(&c->race, "goal"), "none");
    for (list_item *row = s->rows.items; row <= sheet_last(s); row++)
        if (str_equal(row->label, "Minutes") && str_equal(row->value, "usual"))
            PRINT(row->value, "%d (usual)", has_goal ? USUAL_MINUTES_TO_GOAL : USUAL_MINUTES);
}

static void build(club *c, sheet *s) {
    buffer_add(&s->intro, "In a race everyone plays the same tiles at the same time.");
    if (json_array_size(c->race.games)) {
        buffer options = {0};
        game_form_add_options(&c->race, "", &options);
        sheet_add_command(s, "Open a race", "", "race %s%s", game_form_game(&c->race),
                          buffer_text(&options));
        sheet_add_form(s, &c->race);
        spell_usual_minutes(c, s);
        buffer_free(&options);
    }
    races_page_add_rows(c, s, 0);
}

static void ask(club *c) {
    club_ask(c, "races");
}

const club_page races_page = {.tab = "Races", .build = build, .ask = ask, .poll = ask};
