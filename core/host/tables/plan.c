#include "host/tables/plan.h"

#include "host/loop/visitor.h"
#include "kit/base/days.h"
#include "kit/base/text.h"
#include "kit/present/terms.h"
#include "kit/rules/position.h"

#include <stdlib.h>
#include <string.h>

int plan_game(core *c, plan *p, const parlor_plugin *game, option_source *source, const void *user,
              parlor_error *error) {
    int custom = setup_choose(&p->setup, game, source, user, &p->state, error);
    if (custom < 0)
        return custom;
    p->practice = custom;
    p->is_one_off = p->is_detour = false;
    *p->text = '\0';
    const char *seed = source(user, "seed");
    p->setup.seed_known = seed != NULL;
    if (seed && !parse_number(seed, &p->setup.seed))
        return INVALID(error, "the seed must be a whole number from 0 to 2^64 - 1, not '%.40s'",
                       seed);
    for (int seat = 0; seat < game->game->seats; seat++) {
        const char *opponent = setup_computer(&p->setup, seat);
        if ((p->setup.bots[seat] = visitor_has_seat(c, &p->setup, seat))) {
            opponent = visitor_name(c, game);
        } else if (opponent && !computers_find(&c->computers, opponent, game, error)) {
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
    int status = plan_game(c, p, last->game, setup_option, last, error);
    if (!terms_share_seed(&last->terms))
        p->setup.terms = last->terms;
    return status;
}

static bool is_position(const parlor_plugin *game, const char *name) {
    const parlor_option *option = game_option(game, name);
    return option && (option->flags & PARLOR_OPTION_POSITION);
}

/* A game built for ABI 1.0 has always had its positions in lower case from this command. */
static void keep_option(const parlor_plugin *game, const char *name, buffer *value,
                        json_t *options) {
    char *text = str_copy(buffer_text(value));
    if (is_position(game, name))
        position_unescape(text);
    if (!is_position(game, name) || game->abi_minor < 1)
        text_lower(text);
    if (*name)
        json_put(options, name, json_string_nocheck(text));
    free(text);
    buffer_free(value);
}

/* Reads "name=value ...". A position goes on up to the next option, so it may have spaces. */
static int read_options(const parlor_plugin *game, char *text, json_t *options,
                        parlor_error *error) {
    char open[48] = "";
    buffer value = {0};
    int status = 0;
    for (char *word; status == 0 && (word = strtok_r(text, " \t", &text));) {
        char name[sizeof open];
        size_t length = strcspn(word, "=");
        PRINT(name, "%.*s", (int)length, word);
        text_lower(name);
        if (word[length] && (game_option(game, name) || choice_has("seed|" TERM_NAMES, name))) {
            keep_option(game, open, &value, options);
            PRINT(open, "%s", name);
            buffer_add(&value, word + length + 1);
        } else if (is_position(game, open)) {
            buffer_print(&value, " %s", word);
        } else if (word[length]) {
            status = INVALID(error, "%s has no option '%.40s'", game->name, name);
        } else {
            status = INVALID(error, "'%.40s' is not option=value", word);
        }
    }
    keep_option(game, open, &value, options);
    return status;
}

/* With `is_plain`, all its options are at their defaults. */
static int check_terms(const core *c, const plan *p, bool is_plain, parlor_error *error) {
    const parlor_terms *terms = &p->setup.terms;
    const parlor_game *game = p->setup.game->game;
    bool between_people = terms_have_clocks(terms) || terms->rated;
    if (!c->serving && (between_people || terms->unlisted))
        return INVALID(error, "clock, days, rated and private are for a table on a host");
    if (between_people && !setup_has_two_people(&p->setup))
        return INVALID(error, "clock, days and rated are for a game between two people%s",
                       game->seats > 1 ? "; add vs=human" : "");
    if (terms->clock && terms->days)
        return INVALID(error, "a game has a clock or days, not both");
    if (terms->rated && (p->practice || p->setup.seed_known))
        return INVALID(error, "a rated game cannot have a seed or a position of your own");
    if (terms->daily && (game->seats > 1 || !game->spawns || !(game->flags & PARLOR_GAME_SCORED)))
        return INVALID(error, "only a game for one with chance and a score has a daily game");
    if (terms->daily && (!is_plain || p->practice || p->setup.seed_known))
        return INVALID(error, "the daily game is the same for everyone, so it takes no options");
    return 0;
}

/* A game's own option of the same name goes first. */
static int choose_terms(const core *c, plan *p, json_t *options, parlor_error *error) {
    const parlor_plugin *game = p->setup.game;
    bool is_plain = true;
    const char *name;
    json_t *value;
    json_object_foreach (options, name, value) {
        const parlor_option *own = game_option(game, name);
        if (own)
            is_plain &= str_equal(own->fallback, json_string_value(value));
        else if (choice_has(TERM_NAMES, name) &&
                 terms_take(&p->setup.terms, name, json_string_value(value),
                            day_of(clock_date(&c->clock)), error) < 0)
            return PARLOR_EINVAL;
    }
    return check_terms(c, p, is_plain, error);
}

static int read_plan(core *c, plan *p, char *text, parlor_error *error) {
    char *name = strtok_r(text, " \t", &text);
    if (name)
        text_lower(name);
    const parlor_plugin *game = catalog_find(c->plugins, name ? name : "", PARLOR_GAME, error);
    if (!game)
        return PARLOR_EINVAL;
    json_t *options = json_object();
    int status = read_options(game, text, options, error);
    if (status == 0)
        status = plan_game(c, p, game, object_option, options, error);
    if (status == 0)
        status = choose_terms(c, p, options, error);
    json_decref(options);
    return status;
}

int plan_from_text(core *c, plan *p, const char *text, parlor_error *error) {
    char *words = str_copy(text);
    int status = read_plan(c, p, words, error);
    free(words);
    PRINT(p->text, "%s", text);
    return status;
}
