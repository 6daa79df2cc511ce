#include "pages/history_page.h"

#include "ticker.h"
#include "widgets/panel.h"

#include "kit/base/text.h"

#include <inttypes.h>

enum { HISTORY_WIDTH = 76, ROOMY_WIDTH = 48 };

static const json_t *selected_log(const history_page *h) {
    return json_array_get(h->logs, (size_t)h->list.selected);
}

static bool is_continuable(const json_t *log) {
    return json_flag_at(log, "continuable");
}

static bool can_be_raced(const history_page *h, const json_t *log) {
    return json_array_size(json_object_get(log, "players")) == 1 &&
           (!str_equal(json_text_at(log, "result"), "unfinished") ||
            json_flag_at(log, "practice")) &&
           (!h->joined || json_object_get(log, "joined"));
}

void history_page_load(history_page *h, const json_t *reply, bool joined) {
    history_page_free(h);
    h->joined = joined;
    h->logs = json_incref(json_object_get(reply, "logs"));
    for (size_t i = 0; i < json_array_size(h->logs); i++)
        list_add(&h->list, 0, "", "");
}

void history_page_free(history_page *h) {
    list_free(&h->list);
    json_decref(h->logs);
    h->logs = NULL;
}

bool history_page_press(history_page *h, int key, buffer *command) {
    bool continues = key == 'c' && is_continuable(selected_log(h));
    bool races = key == 'r' && can_be_raced(h, selected_log(h));
    if (!continues && !races && list_press(&h->list, key) != LIST_CHOSEN)
        return false;
    buffer_clear(command);
    buffer_add(command, continues ? "continue " : races ? "chase " : "replay ");
    text_add_safely(command, json_text_at(selected_log(h), "id"), false);
    return true;
}

/* A game for two is "won" whoever has won it. */
static const char *own_result(const json_t *log) {
    const json_t *winner = json_object_get(log, "winner");
    return winner && json_integer_value(winner) != json_number_at(log, "seat")
               ? "lost"
               : json_text_at(log, "result");
}

/* A narrow window does without the numbers, and a tiny one without the date too. */
static void label_game(list_item *item, const json_t *log, int width) {
    char score[32] = "", numbers[64] = "";
    buffer when = {0};
    if (width >= ROOMY_WIDTH) {
        date_add(&when, json_number_at(log, "time"), true);
        buffer_add(&when, "  ");
    }
    const json_t *terms = json_object_get(log, "terms");
    bool daily = json_flag_at(log, "daily") || json_object_get(terms, "daily");
    PRINT(item->label, "%s%s%s", buffer_text(&when), json_text_at(log, "game"),
          daily                            ? ", daily"
          : json_object_get(terms, "race") ? ", race"
                                           : "");
    buffer_free(&when);

    int64_t moves = json_number_at(log, "moves");
    if (json_object_get(log, "score"))
        PRINT(score, "%" PRId64 " points", json_number_at(log, "score"));
    if (width >= HISTORY_WIDTH)
        PRINT(numbers, "%s %5" PRId64 " move%s  ", score, moves, moves == 1 ? " " : "s");
    const char *practice = json_flag_at(log, "practice") ? "practice" : "";
    if (width >= ROOMY_WIDTH)
        PRINT(item->value, "%s%-10s %-8s", numbers, own_result(log), practice);
    else
        PRINT(item->value, "%s", *practice ? practice : own_result(log));
}

static void add_players_and_options(buffer *out, const json_t *log) {
    const json_t *players = json_object_get(log, "players");
    for (size_t i = 0; i < json_array_size(players); i++)
        if (json_is_string(json_array_get(players, i)))
            buffer_join(out, " against ", json_string_value(json_array_get(players, i)));
    buffer_add(out, "   ");
    json_describe_options(out, json_object_get(log, "options"));
}

static const char *keys_for(const history_page *h, int width) {
    const json_t *log = selected_log(h);
    if (can_be_raced(h, log) && width >= HISTORY_WIDTH)
        return is_continuable(log) ? "{c} continue   enter replay   {r} race this game   esc back"
                                   : "enter replay   {r} race this game   esc back";
    if (!is_continuable(log))
        return "enter replay   esc back";
    return width >= ROOMY_WIDTH ? "{c} continue   enter replay   esc back"
                                : "{c} continue  esc back";
}

void history_page_draw(history_page *h, const palette *p, const keymap *keys) {
    int width = panel_width(HISTORY_WIDTH);
    for (int i = 0; i < h->list.count; i++)
        label_game(&h->list.items[i], json_array_get(h->logs, (size_t)i), width);
    buffer remark = {0};
    add_players_and_options(&remark, selected_log(h));
    area inside = panel_draw(p, (extent){h->list.count, width}, "Past games", buffer_text(&remark),
                             keymap_spell(keys, keys_for(h, width)).text);
    list_draw(&h->list, inside, p);
    if (!h->list.count)
        canvas_text(inside, ALIGN_CENTRE, p->plain, "No games yet.");
    buffer_free(&remark);
}
