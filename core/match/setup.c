#include "match/setup.h"

#include "kit/base/text.h"
#include "kit/rules/position.h"

#include <jansson.h>
#include <string.h>
#include <strings.h>

const parlor_option seating_options[] = {
    {"vs", "PLAYER", NULL, "medium",
     "the opponent: human, or a computer such as easy, medium or hard", 0},
    {"side", "SIDE", NULL, NULL, "the side that you play (default: the one that moves first)", 0},
    {0},
};

const parlor_option *option_find(const parlor_option *options, const char *name) {
    for (; options && options->name; options++)
        if (str_equal(options->name, name))
            return options;
    return NULL;
}

const parlor_option *game_option(const parlor_plugin *game, const char *name) {
    const parlor_option *own = option_find(game->options, name);
    return own || game->game->seats < 2 ? own : option_find(seating_options, name);
}

int option_check(const parlor_option *option, const char *value, parlor_error *error) {
    if (!option->choices || choice_has(option->choices, value))
        return 0;
    buffer choices = {0};
    choice_describe(&choices, option->choices);
    set_error(error, "%s must be %s, not '%.40s'", option->name, buffer_text(&choices), value);
    choice_suggest(error, option->choices, value, "");
    buffer_free(&choices);
    return PARLOR_EINVAL;
}

static int record_option(setup *s, const parlor_option *option, const char *value,
                         parlor_error *error) {
    parlor_setting *setting = &s->options[s->option_count];
    if (option_check(option, value, error) < 0)
        return PARLOR_EINVAL;
    if (strlen(value) >= sizeof setting->value || name_check(value, error) < 0)
        return INVALID(error, "%s must be 1 to %zu printable characters", option->name,
                       sizeof setting->value - 1);
    PRINT(setting->name, "%s", option->name);
    PRINT(setting->value, "%s", value);
    text_lower(setting->value);
    s->option_count++;
    return 0;
}

const parlor_opponent *opponents_of(const parlor_plugin *game) {
    static const parlor_opponent none = {0};
    return game->abi_minor >= 1 && game->game->opponents ? game->game->opponents : &none;
}

const parlor_opponent *opponent_named(const parlor_plugin *game, const char *name) {
    for (const parlor_opponent *own = opponents_of(game); own->name; own++)
        if (strcasecmp(own->name, name) == 0)
            return own;
    return NULL;
}

const char *setup_default_opponent(const parlor_plugin *game) {
    const char *usual = seating_options[0].fallback;
    if (opponents_of(game)->name)
        return opponent_named(game, usual) ? usual : opponents_of(game)->name;
    return game->game->spawns ? "mcts" : usual;
}

static int choose_seating(setup *s, option_source *source, const void *user, int first,
                          parlor_error *error) {
    const char *const *names = s->game->game->seat_names;
    char sides[2 * PARLOR_WORD];
    PRINT(sides, "%s|%s", names[0], names[1]);
    text_lower(sides);
    const char *vs = source(user, "vs");
    const char *side = source(user, "side");
    if (record_option(s, &seating_options[0], vs ? vs : setup_default_opponent(s->game), error) < 0)
        return PARLOR_EINVAL;
    return record_option(s, &(parlor_option){.name = "side", .choices = sides},
                         side ? side : names[first], error);
}

int setup_choose(setup *s, const parlor_plugin *game, option_source *source, const void *user,
                 void *state, parlor_error *error) {
    *s = (setup){.game = game};
    const char *values[PARLOR_MAX_OPTIONS] = {0};
    const parlor_option *placing = position_option(game);
    const char *position = placing ? source(user, placing->name) : NULL;
    bool custom = false;
    for (size_t i = 0; game->options && game->options[i].name; i++) {
        const parlor_option *option = &game->options[i];
        const char *given = source(user, option->name);
        char inferred[PARLOR_WORD] = "";
        if (!given && position && position_decides(game, option)) {
            if (game->game->infer(position, option->name, inferred, error) < 0)
                return PARLOR_EINVAL;
            given = inferred;
        }
        values[i] = given ? given : option->fallback;
        if (option->flags & PARLOR_OPTION_POSITION) {
            custom |= given != NULL;
        } else if (values[i]) {
            if (record_option(s, option, values[i], error) < 0)
                return PARLOR_EINVAL;
            values[i] = s->options[s->option_count - 1].value;
        }
    }
    memset(state, 0, PARLOR_MAX_STATE);
    if (game->game->setup(state, values, error) < 0)
        return PARLOR_EINVAL;
    int first = custom && game->game->standing(state).turn == 1;
    if (game->game->seats > 1 && choose_seating(s, source, user, first, error) < 0)
        return PARLOR_EINVAL;
    return custom;
}

const char *setup_option(const void *s, const char *name) {
    const setup *chosen = s;
    for (size_t i = 0; i < chosen->option_count; i++)
        if (str_equal(chosen->options[i].name, name))
            return chosen->options[i].value;
    return NULL;
}

const char *object_option(const void *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

bool setup_same_options(const setup *a, const setup *b) {
    if (a->game != b->game || a->option_count != b->option_count)
        return false;
    for (size_t i = 0; i < a->option_count; i++)
        if (!str_equal(a->options[i].value, setup_option(b, a->options[i].name)))
            return false;
    return true;
}

bool setup_has_two_people(const setup *s) {
    return s->game->game->seats > 1 && str_equal(setup_option(s, "vs"), "human");
}

int setup_own_seat(const setup *s) {
    const parlor_game *game = s->game->game;
    return game->seats > 1 && strcasecmp(setup_option(s, "side"), game->seat_names[1]) == 0;
}

const char *setup_computer(const setup *s, int seat) {
    if (seat < 0 || seat >= s->game->game->seats || seat == setup_own_seat(s))
        return NULL;
    const char *vs = setup_option(s, "vs");
    return str_equal(vs, "human") ? NULL : vs;
}
