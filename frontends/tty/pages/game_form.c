/* Each option's "default" is overwritten with the user's choice. */
#include "pages/game_form.h"

#include "abilities.h"

#include "kit/base/text.h"

#include <ctype.h>

enum { GAME_ROW = 0 };

static json_t *chosen_game(const game_form *c) {
    return json_array_get(c->games, c->game);
}

static json_t *option_at(const game_form *c, size_t index) {
    return json_array_get(json_object_get(chosen_game(c), "options"), index - 1);
}

static json_t *choices_of(const json_t *option) {
    return json_object_get(option, "choices");
}

static void adopt_options(game_form *c, const parlor_table *table) {
    json_t *option;
    for (size_t i = 1; (option = option_at(c, i)); i++) {
        const char *value = table_option(table, json_text_at(option, "name"));
        if (value)
            json_put(option, "default", json_safe_string(value));
    }
}

void game_form_load(game_form *c, json_t *games, const parlor_table *table) {
    game_form_free(c);
    c->games = json_deep_copy(games);
    for (size_t i = 0; table && table->game && i < json_array_size(games); i++) {
        if (str_equal(json_text_at(json_array_get(games, i), "game"), table->game->name)) {
            c->game = i;
            adopt_options(c, table);
        }
    }
}

void game_form_free(game_form *c) {
    json_decref(c->games);
    *c = (game_form){0};
}

json_t *game_form_extra(const char *name, const char *choices, const char *help) {
    json_t *all = json_array();
    for (char choice[32]; choice_next(&choices, choice, sizeof choice);)
        json_array_append_new(all, json_string(choice));
    return json_pack("{ss so sO ss sb}", "name", name, "choices", all, "default",
                     json_array_get(all, 0), "help", help, "extra", true);
}

void game_form_offer_terms(game_form *c) {
    static const struct {
        const char *name, *choices, *help;
        bool between_people;
    } terms[] = {
        {"clock", "none|0.5+0|1+0|2+1|3+0|3+2|5+0|5+3|10+0|10+5|15+10|30+0",
         "minutes for each player, plus seconds for each move", true},
        {"days", "none|1|2|3|5|7|14", "days for each move of a slow game, between accounts", true},
        {"rated", "off|on", "the result changes both ratings; between accounts", true},
        {"private", "off|on", "not listed; only its code leads there", false},
    };
    for (size_t game = 0; game < json_array_size(c->games); game++) {
        for (size_t i = 0; i < COUNT_OF(terms); i++) {
            json_t *option = game_form_extra(terms[i].name, terms[i].choices, terms[i].help);
            json_put(option, "between_people", json_boolean(terms[i].between_people));
            json_array_append_new(json_object_get(json_array_get(c->games, game), "options"),
                                  option);
        }
    }
}

static json_t *option_named(const game_form *c, const char *name) {
    json_t *option;
    for (size_t i = 1; (option = option_at(c, i)); i++)
        if (str_equal(json_text_at(option, "name"), name))
            break;
    return option;
}

const char *game_form_game(const game_form *c) {
    return json_text_at(chosen_game(c), "game");
}

const char *game_form_value(const game_form *c, const char *name) {
    return json_text_at(option_named(c, name), "default");
}

bool game_form_is_for_one(const game_form *c) {
    return json_number_at(chosen_game(c), "seats") == 1;
}

void game_form_set(game_form *c, const char *name, const char *value) {
    json_put(option_named(c, name), "default", json_safe_string(value));
}

static bool applies(const game_form *c, const json_t *option) {
    return json_array_size(choices_of(option)) && (!json_flag_at(option, "between_people") ||
                                                   str_equal(game_form_value(c, "vs"), "human"));
}

void game_form_add_rows(const game_form *c, list *rows, int action) {
    list_add(rows, action, "Game", json_text_at(chosen_game(c), "title"))->adjustable = true;
    json_t *option;
    for (size_t i = 1; (option = option_at(c, i)); i++) {
        if (!applies(c, option))
            continue;
        const char *name = json_text_at(option, "name");
        list_item *item = list_add(rows, action, str_equal(name, "vs") ? "opponent" : name,
                                   json_text_at(option, "default"));
        item->label[0] = (char)toupper((unsigned char)item->label[0]);
        item->adjustable = true;
        item->index = i;
    }
}

static size_t turned(size_t at, int step, size_t count) {
    return count ? (at + (step > 0 ? 1 : count - 1)) % count : 0;
}

void game_form_adjust(game_form *c, size_t index, int step) {
    if (index == GAME_ROW) {
        c->game = turned(c->game, step, json_array_size(c->games));
        return;
    }
    json_t *option = option_at(c, index), *choices = choices_of(option);
    size_t at = 0, count = json_array_size(choices);
    while (at + 1 < count &&
           !json_equal(json_array_get(choices, at), json_object_get(option, "default")))
        at++;
    json_object_set(option, "default", json_array_get(choices, turned(at, step, count)));
    const char *name = json_text_at(option, "name");
    if (json_object_get(option, "extra") && choice_has("clock|days", name))
        game_form_set(c, str_equal(name, "clock") ? "days" : "clock", "none");
}

const char *game_form_help(const game_form *c, size_t index) {
    if (index == GAME_ROW)
        return "";
    const json_t *option = option_at(c, index);
    const char *about =
        json_text_at(json_object_get(option, "about"), json_text_at(option, "default"));
    return *about ? about : json_text_at(option, "help");
}

void game_form_add_options(const game_form *c, const char *skipped, buffer *out) {
    json_t *option;
    for (size_t i = 1; (option = option_at(c, i)); i++) {
        const char *name = json_text_at(option, "name"), *value = json_text_at(option, "default");
        bool unset =
            json_object_get(option, "extra") &&
            json_equal(json_object_get(option, "default"), json_array_get(choices_of(option), 0));
        if (applies(c, option) && *value && !unset && !choice_has(skipped, name))
            buffer_print(out, " %s=%s", name, value);
    }
}

void game_form_add_command(const game_form *c, buffer *out) {
    buffer_print(out, "new %s", game_form_game(c));
    game_form_add_options(c, "", out);
}
