/* Finds the handler for a command line. */
#include "host/commands.h"

#include "host/mirror.h"
#include "host/service.h"
#include "host/table.h"
#include "kit/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Where a command runs when the table mirrors one on another host. */
typedef enum place { HERE, RELAYED } place;

typedef struct command {
    const char *name;
    const char *arguments; /* for help; "" if it takes none */
    uint32_t rights;       /* it needs one of these PARLOR_MAY_ bits, if any are given */
    place place;
    command_handler *run; /* NULL if a service answers it */
    const char *help;
} command;

static command_handler command_help, command_ping, command_quit;

static const command commands[] = {
    {"new", "[GAME [option=value]...]", PARLOR_MAY_RESTART | PARLOR_MAY_SIT, RELAYED, command_new,
     "start the next game; on a host, GAME opens a table"},
    {"cell", "N", PARLOR_MAY_MOVE, HERE, command_cell, "make the move of cell N, counted from 0"},
    {"undo", "", PARLOR_MAY_UNDO, RELAYED, command_undo, "take back a move, as practice"},
    {"resign", "", PARLOR_MAY_RESIGN, RELAYED, command_resign, "give up this game"},
    {"hint", "", PARLOR_MAY_HINT, RELAYED, command_hint, "rank the moves, as practice"},
    {"autoplay", "[on|off]", PARLOR_MAY_AUTOPLAY, HERE, command_autoplay,
     "let the computer play, as practice"},
    {"review", "", PARLOR_MAY_REVIEW, HERE, command_review, "grade the moves of this game"},
    {"rewind", "", PARLOR_MAY_REWIND, HERE, command_rewind, "see this game again as a replay"},
    {"legal", "", 0, HERE, command_legal, "list the legal moves"},
    {"state", "", 0, HERE, command_state, "show the position"},
    {"pause", "", PARLOR_MAY_SEEK, HERE, command_pause, "stop the recording where it is"},
    {"play", "", PARLOR_MAY_SEEK, HERE, command_play, "let it run on"},
    {"seek", "N|+N|-N|start|end", PARLOR_MAY_SEEK, HERE, command_seek, "go to an event"},
    {"speed", "FACTOR|max", PARLOR_MAY_SEEK | PARLOR_MAY_AUTOPLAY, HERE, command_speed,
     "set the pace"},
    {"takeover", "", PARLOR_MAY_TAKE_OVER, HERE, command_takeover,
     "play on from here, as practice"},
    {"history", "", PARLOR_MAY_BROWSE, HERE, NULL, "list past games"},
    {"replay", "LOG", PARLOR_MAY_BROWSE, HERE, command_replay, "show one of them"},
    {"name", "NAME", PARLOR_MAY_RENAME, HERE, command_name, "say who you are"},
    {"games", "", 0, RELAYED, command_games, "list the games and their options"},
    {"scores", "[GAME]", 0, RELAYED, NULL, "show best scores and tallies"},
    {"list", "[PAGE]", 0, RELAYED, command_list, "list the tables"},
    {"watch", "TABLE", 0, RELAYED, command_watch, "watch a table"},
    {"join", "TABLE", PARLOR_MAY_SIT, RELAYED, command_join, "take the free seat at a table"},
    {"rejoin", "TOKEN", PARLOR_MAY_SIT, RELAYED, command_rejoin, "take your seat back"},
    {"leave", "", PARLOR_MAY_LEAVE, RELAYED, command_leave, "leave this table, resigning"},
    {"stats", "", 0, RELAYED, command_stats, "count tables, connections and skipped events"},
    {"ping", "", 0, HERE, command_ping, "ask for a pong"},
    {"help", "", 0, HERE, command_help, "show this list"},
    {"quit", "", 0, HERE, command_quit, "go; an unfinished game can be resumed"},
};

static bool permits(uint32_t allowed, uint32_t rights) {
    return !rights || (allowed & rights);
}

bool require_game(parlor_client *client) {
    if (client->table && client->table->shown.game)
        return true;
    reply_error(client, "no-game", "no game has begun here");
    return false;
}

bool require_right(parlor_client *client, uint32_t rights) {
    if (permits(client_allowed(client), rights))
        return true;
    if (client->core->serving && !client->table)
        reply_error(client, "no-game", "you are at no table; try list, watch, join or new GAME");
    else if (client_allowed(client) & PARLOR_MAY_MOVE)
        reply_error(client, "not-allowed", "that is not possible at this table right now");
    else
        reply_error(client, "read-only", "you can only watch here");
    return false;
}

static void command_ping(parlor_client *client, char *rest) {
    client_reply(client, json_pack("{ss}", "event", "pong"), "pong");
}

static void command_quit(parlor_client *client, char *rest) {
    client_reply(client, json_pack("{ss}", "event", "bye"), "Bye.");
}

static void command_help(parlor_client *client, char *rest) {
    uint32_t allowed = client_allowed(client);
    json_t *names = json_array();
    buffer text = {0};
    if (allowed & PARLOR_MAY_MOVE)
        buffer_print(&text, "%-30s%s", "MOVE", "make a move; `legal` lists them");
    for (const command *c = commands; c < commands + COUNT_OF(commands); c++) {
        if (!permits(allowed, c->rights))
            continue;
        json_array_append_new(names, json_string(c->name));
        buffer_join(&text, "\n", c->name);
        buffer_print(&text, " %-*s%s", 29 - (int)strlen(c->name), c->arguments, c->help);
    }
    client_reply(
        client,
        json_pack("{ss so ss}", "event", "help", "commands", names, "message", buffer_text(&text)),
        buffer_text(&text));
    buffer_free(&text);
}

static void refuse_unknown(parlor_client *client, const char *word) {
    buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        buffer_join(&names, "|", commands[i].name);
    parlor_error error;
    set_error(&error, "unknown command '%.40s'", word);
    choice_suggest(&error, buffer_text(&names), word, "");
    reply_error(client, "unknown-command", "%s%s; try help", error.message,
                client->table && client->table->shown.game ? ""
                                                           : ", and there is no game to move in");
    buffer_free(&names);
}

static const command *command_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (str_equal(commands[i].name, name))
            return &commands[i];
    return NULL;
}

bool command_exists(const char *name) {
    return command_named(name) != NULL;
}

static void hand_over(service *s, parlor_client *client, const char *word, const char *rest) {
    char *line = str_format("%s%s%s", word, *rest ? " " : "", rest);
    s->plugin->service->command(s->instance, request_open(client), line);
    free(line);
}

/* The link to another host is the player's: a watcher's `watch` there would cost them their seat.
 */
static bool is_relayed(const parlor_client *client, const command *known) {
    return known->place == RELAYED && (client->flags & PARLOR_CLIENT_PLAYS) &&
           table_is_mirror(client->table);
}

static void dispatch(parlor_client *client, const char *word, char *rest) {
    const command *known = command_named(word);
    if (known && *rest && !*known->arguments) {
        reply_error(client, "bad-option", "%s takes nothing after it", word);
        return;
    }
    if (known ? !require_right(client, known->rights) : command_move(client, word, rest))
        return;
    service *provider = service_for_command(client->core, word);
    if (known && is_relayed(client, known))
        mirror_relay(client, "%s %s", word, rest);
    else if (known && known->run)
        known->run(client, rest);
    else if (provider)
        hand_over(provider, client, word, rest);
    else if (known)
        reply_error(client, "unavailable", "%s needs a plugin that is not running", word);
    else
        refuse_unknown(client, word);
}

/* A `ping` costs no more than its refusal would, and other hosts count on its answer. */
static bool within_rate(parlor_client *client, const char *word) {
    core *c = client->core;
    if (!client->peer || choice_has("ping|quit", word) ||
        limits_allow_command(&c->limits, &client->allowance, uv_now(&c->loop)))
        return true;
    if (!client->over_limit)
        core_report(c, "%s is sending too many commands", client_name(client));
    client->over_limit = true;
    reply_error(client, "limit", "too many commands: the host takes %" PRIu64 " a second",
                c->limits.commands_per_second);
    return false;
}

void command_run(parlor_client *client, char *line, size_t length) {
    if (length > PARLOR_MAX_COMMAND) {
        reply_error(client, "limit", "a command line has at most %d bytes", PARLOR_MAX_COMMAND);
        return;
    }
    if (memchr(line, 0, length)) {
        reply_error(client, "unknown-command", "a command must be UTF-8 text, without NUL bytes");
        return;
    }
    char *word = text_trim(line);
    char *rest = word + strcspn(word, " \t");
    if (*rest)
        *rest++ = '\0';
    text_lower(word);
    if (*word && within_rate(client, word))
        dispatch(client, word, text_trim(rest));
}
