#include "host/tables/plan.h"

#include "kit/base/text.h"

#include <string.h>

int plan_game(core *c, plan *p, const parlor_plugin *game, option_source *source, const void *user,
              parlor_error *error) {
    int custom = setup_choose(&p->setup, game, source, user, &p->state, error);
    if (custom < 0)
        return custom;
    p->practice = custom;
    p->is_one_off = false;
    const char *seed = source(user, "seed");
    p->setup.seed_known = seed != NULL;
    if (seed && !parse_number(seed, &p->setup.seed))
        return INVALID(error, "the seed must be a whole number from 0 to 2^64 - 1, not '%.40s'",
                       seed);
    for (int seat = 0; seat < game->game->seats; seat++) {
        const char *opponent = setup_computer(&p->setup, seat);
        if (opponent && !computers_find(&c->computers, opponent, game, error)) {
            choice_suggest(error, "human", opponent, "");
            return INVALID(error, "vs: %s; human is a second person", error->message);
        }
        PRINT(p->setup.players[seat], "%s",
              seat == setup_own_seat(&p->setup) ? c->name
              : opponent                        ? opponent
                                                : "guest");
    }
    return 0;
}

static const char *takeover_option(const void *user, const char *name) {
    const match *from = user;
    const parlor_game *game = match_game(from);
    if (game->seats > 1 && str_equal(name, "side"))
        return game->seat_names[game->standing(&from->state).turn];
    return setup_option(&from->setup, name);
}

int plan_takeover(core *c, plan *p, const match *from, parlor_error *error) {
    int status = plan_game(c, p, from->setup.game, takeover_option, from, error);
    p->state = from->state;
    p->practice = true;
    return status;
}

int plan_again(core *c, plan *p, const setup *last, parlor_error *error) {
    return plan_game(c, p, last->game, setup_option, last, error);
}

/* Reads "name=value ...". A word without '=' goes on with the value before it, as in a board that
 * is written with spaces. */
static int read_options(const parlor_plugin *game, char *text, json_t *options,
                        parlor_error *error) {
    const char *name = NULL;
    for (char *word; (word = strtok_r(text, " \t", &text));) {
        char *equals = strchr(word, '=');
        const parlor_option *open = name ? game_option(game, name) : NULL;
        if (!equals && !(open && (open->flags & PARLOR_OPTION_POSITION)))
            return INVALID(error, "'%.40s' is not option=value", word);
        buffer value = {0};
        if (equals) {
            *equals = '\0';
            name = word;
            if (!game_option(game, name) && !str_equal(name, "seed"))
                return INVALID(error, "%s has no option '%.40s'", game->name, name);
            buffer_add(&value, equals + 1);
        } else {
            buffer_print(&value, "%s %s", json_text_at(options, name), word);
        }
        json_put(options, name, json_string_nocheck(buffer_text(&value)));
        buffer_free(&value);
    }
    return 0;
}

int plan_from_text(core *c, plan *p, char *text, parlor_error *error) {
    text_lower(text);
    const char *name = strtok_r(text, " \t", &text);
    const parlor_plugin *game = catalog_find(c->plugins, name ? name : "", PARLOR_GAME, error);
    if (!game)
        return PARLOR_EINVAL;
    json_t *options = json_object();
    int status = read_options(game, text, options, error);
    if (status == 0)
        status = plan_game(c, p, game, object_option, options, error);
    json_decref(options);
    return status;
}
