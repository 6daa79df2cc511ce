/* Commands for the person at this machine: their name, their past games, and the games on offer. */
#include "host/commands.h"
#include "host/play.h"
#include "host/playback.h"
#include "kit/logs.h"
#include "kit/text.h"

#include <stdlib.h>
#include <string.h>

void command_name(parlor_client *client, char *rest) {
    core *c = client->core;
    parlor_error error;
    if (name_check(rest, &error) < 0) {
        reply_error(client, "bad-option", "%s", error.message);
        return;
    }
    if (c->serving) {
        client_rename(client, rest);
        PRINT(error.message, "You are %s%s.", rest,
              client->seat < 0 ? "" : " from the next game on");
        reply_ok(client, error.message);
        return;
    }
    bool changed = !same(c->name, rest);
    PRINT(c->name, "%s", rest);
    core_remember_name(c);
    table *t = c->main;
    bool live = t->shown.game && !t->playback;
    bool untouched = live && !t->shown.ply && !t->shown.practice;
    PRINT(error.message, "You are %s%s.", rest,
          changed && live && !untouched ? " from the next game on" : "");
    reply_ok(client, error.message);
    if (changed && untouched)
        play_again_renamed(t);
}

void command_replay(parlor_client *client, char *rest) {
    core *c = client->core;
    if (!c->settings->data_folder || strchr(rest, '/') || !ends_with(rest, LOG_ENDING)) {
        reply_error(client, "bad-option", "replay takes the name of a log; `history` lists them");
        return;
    }
    char *folder = logs_folder(c->settings->data_folder);
    char *path = format("%s/%s", folder, rest);
    parlor_error error;
    int fd = log_open(path, &error);
    if (fd >= 0 && playback_for_client(client, rest, fd, &error) == 0)
        reply_ok(client, "Replaying; `leave` returns.");
    else
        reply_error(client, "unavailable", "%s", error.message);
    free(path);
    free(folder);
}

void command_takeover(parlor_client *client, char *rest) {
    if (!require_game(client))
        return;
    core *c = client->core;
    const match *shown = &client->table->match;
    plan p;
    parlor_error error;
    if (match_game(shown)->standing(&shown->state).turn < 0) {
        reply_error(client, "game-over", "the game has ended here; step back to take over");
    } else if (plan_takeover(c, &p, shown, &error) < 0) {
        reply_error(client, "bad-option", "%s", error.message);
    } else {
        if (client->table != c->main)
            client_move(client, c->main);
        playback_end(c->main);
        play_begin(c->main, &p);
    }
}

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

static void describe_seating(core *c, const parlor_plugin *plugin, json_t *options) {
    buffer players = {0};
    buffer_add(&players, "human");
    roster_names(&c->roster, plugin, &players);
    json_array_append_new(options, describe_option(&seating_options[0], buffer_text(&players),
                                                   setup_default_opponent(plugin->game)));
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
    return json_pack("{ss ss ss si so}", "game", plugin->name, "title", game->title, "rules",
                     game->rules, "seats", game->seats, "options", options);
}

void command_games(parlor_client *client, char *rest) {
    core *c = client->core;
    json_t *games = json_array();
    buffer text = {0};
    for (size_t i = 0; i < c->plugins->count; i++) {
        const parlor_plugin *plugin = catalog_at(c->plugins, i);
        if (!plugin || plugin->kind != PARLOR_GAME)
            continue;
        json_array_append_new(games, describe_game(c, plugin));
        buffer_print(&text, "%s%-12s %s", text.length ? "\n" : "", plugin->name, plugin->summary);
    }
    reply(client, json_pack("{ss so}", "event", "games", "games", games), buffer_text(&text));
    buffer_free(&text);
}
