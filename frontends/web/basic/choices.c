#include "basic/choices.h"

#include "basic/form.h"
#include "basic/html.h"
#include "basic/position_field.h"
#include "kit/present/own_side.h"

#include <parlor/service.h>

static const char *present_choice(const parlor_table *t, const char *game, const json_t *option) {
    for (size_t i = 0; t && t->game && str_equal(t->game->name, game) && i < t->option_count; i++)
        if (str_equal(t->options[i].name, json_text_at(option, "name")))
            return t->options[i].value;
    return json_text_at(option, "default");
}

static void add_option(buffer *out, const json_t *option, const char *chosen) {
    const char *name = json_text_at(option, "name");
    const json_t *choices = json_object_get(option, "choices");
    HTML(out, "<label>$ <select name=\"$\">", name, name);
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const char *choice = json_string_value(json_array_get(choices, i));
        HTML(out, str_equal(choice, chosen) ? "<option selected>$</option>" : "<option>$</option>",
             choice);
    }
    buffer_add(out, "</select></label>\n");
}

static void add_game_form(buffer *out, const basic_page *p, const json_t *game, bool placed) {
    const char *name = json_text_at(game, "game");
    const json_t *options = json_object_get(game, "options");
    form_open(out, p);
    HTML(out, "<p><input type=\"hidden\" name=\"do\" value=\"new $\">\n", name);
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        if (!placed || !position_field_decides(game, json_text_at(option, "name")))
            add_option(out, option, present_choice(p->table, name, option));
    }
    if (placed)
        position_field_add(out, p, game);
    HTML(out, "<input type=\"submit\" name=\"do \" value=\"Play $$\"></p></form>\n",
         json_text_at(game, "title"), placed ? " from this position" : "");
}

void choices_add(buffer *out, const basic_page *p) {
    if (p->allowed & (PARLOR_MAY_RESTART | PARLOR_MAY_SIT)) {
        buffer_add(out, "<h2>Start a game</h2>\n");
        for (size_t i = 0; i < json_array_size(p->games); i++)
            add_game_form(out, p, json_array_get(p->games, i), false);
        for (size_t i = 0; i < json_array_size(p->games); i++)
            if (json_object_get(json_array_get(p->games, i), "position"))
                add_game_form(out, p, json_array_get(p->games, i), true);
    }
    if (p->allowed & PARLOR_MAY_RENAME) {
        form_open(out, p);
        HTML(out,
             "<p><input type=\"hidden\" name=\"do\" value=\"name\">\n"
             "<label>Your name <input type=\"text\" name=\"do\" value=\"$\"></label>\n"
             "<input type=\"submit\" value=\"Rename\">$</p></form>\n",
             p->name,
             str_equal(own_name(p->table, p->seat, p->name), p->name)
                 ? ""
                 : " It counts from your next game.");
    }
}
