/* Each option's "default" is overwritten with the user's choice. */
#include "pages/game_form.h"

#include "abilities.h"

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
    c->games = json_incref(games);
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

void game_form_add_rows(const game_form *c, list *rows, int action) {
    list_add(rows, action, "Game", json_text_at(chosen_game(c), "title"))->adjustable = true;
    json_t *option;
    for (size_t i = 1; (option = option_at(c, i)); i++) {
        if (!json_array_size(choices_of(option)))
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
}

const char *game_form_help(const game_form *c, size_t index) {
    if (index == GAME_ROW)
        return "";
    const json_t *option = option_at(c, index);
    const char *about =
        json_text_at(json_object_get(option, "about"), json_text_at(option, "default"));
    return *about ? about : json_text_at(option, "help");
}

void game_form_add_command(const game_form *c, buffer *out) {
    buffer_print(out, "new %s", json_text_at(chosen_game(c), "game"));
    json_t *option;
    for (size_t i = 1; (option = option_at(c, i)); i++)
        if (json_array_size(choices_of(option)) && *json_text_at(option, "default"))
            buffer_print(out, " %s=%s", json_text_at(option, "name"),
                         json_text_at(option, "default"));
}
