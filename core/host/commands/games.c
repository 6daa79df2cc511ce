/* The `games` command: what can be played here, and with which options. */
#include "host/commands/commands.h"

#include "host/commands/positions.h"
#include "host/loop/visitor.h"
#include "kit/base/text.h"

static json_t *describe_option(const parlor_option *option, const char *choices,
                               const char *fallback) {
    json_t *list = json_array();
    for (char choice[32]; choice_next(&choices, choice, sizeof choice);) {
        text_lower(choice);
        json_array_append_new(list, json_string(choice));
    }
    return json_pack("{ss so ss? ss}", "name", option->name, "choices", list, "default", fallback,
                     "help", option->help);
}

static json_t *describe_players(core *c, const parlor_plugin *game, const char *names) {
    json_t *about = json_object();
    for (char name[32]; choice_next(&names, name, sizeof name);) {
        const char *phrase = computers_describe(&c->computers, name, game);
        if (str_equal(name, BOT) && visitor_name(c, game))
            phrase = "is the program that you gave with --bot";
        json_put(about, name, json_safe_string(phrase ? phrase : "a second person"));
    }
    return about;
}

static void describe_seating(core *c, const parlor_plugin *plugin, json_t *options) {
    buffer players = {0};
    buffer_add(&players, visitor_name(c, plugin) ? "human|" BOT : "human");
    computers_names(&c->computers, plugin, &players);
    json_t *opponent =
        describe_option(&seating_options[0], buffer_text(&players), setup_default_opponent(plugin));
    json_put(opponent, "about", describe_players(c, plugin, buffer_text(&players)));
    json_array_append_new(options, opponent);
    buffer_free(&players);
    char first[PARLOR_WORD];
    char sides[2 * PARLOR_WORD];
    PRINT(first, "%s", plugin->game->seat_names[0]);
    PRINT(sides, "%s|%s", first, plugin->game->seat_names[1]);
    text_lower(first);
    json_array_append_new(options, describe_option(&seating_options[1], sides, first));
}

static json_t *describe_game(core *c, const parlor_plugin *plugin) {
    const parlor_game *game = plugin->game;
    json_t *options = json_array();
    for (const parlor_option *option = plugin->options; option && option->name; option++)
        if (option->choices)
            json_array_append_new(options,
                                  describe_option(option, option->choices, option->fallback));
    if (game->seats > 1)
        describe_seating(c, plugin, options);
    return json_pack("{ss ss ss si so so*}", "game", plugin->name, "title", game->title, "rules",
                     game->rules, "seats", game->seats, "options", options, "position",
                     positions_describe(plugin));
}

void command_games(parlor_client *client, char *rest) {
    core *c = client->core;
    json_t *games = json_array();
    buffer text = {0};
    for (size_t i = 0; i < c->plugins->count; i++) {
        const parlor_plugin *plugin = catalog_usual_at(c->plugins, i);
        if (!plugin || plugin->kind != PARLOR_GAME)
            continue;
        json_array_append_new(games, describe_game(c, plugin));
        buffer_print(&text, "%s%-12s %s", text.length ? "\n" : "", plugin->name, plugin->summary);
    }
    client_reply(client, json_pack("{ss so}", "event", "games", "games", games),
                 buffer_text(&text));
    buffer_free(&text);
}
