/* Finds the handler for a command line. */
#include "host/commands.h"

#include "host/service.h"
#include "host/table.h"
#include "kit/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct command {
    const char *name;
    const char *arguments; /* for help; "" if it takes none */
    uint32_t right;        /* the PARLOR_MAY_ bit that it needs, or 0 */
    command_handler *run;  /* NULL if a service answers it */
    const char *help;
} command;

static command_handler command_help, command_ping, command_quit;

static const command commands[] = {
    {"new", "[GAME [option=value]...]", PARLOR_MAY_RESTART, command_new, "start the next game"},
    {"undo", "", PARLOR_MAY_UNDO, command_undo, "take back a move; the game becomes practice"},
    {"cell", "N", PARLOR_MAY_MOVE, command_cell, "make the move of cell N, counted from 0"},
    {"legal", "", 0, command_legal, "list the legal moves"},
    {"state", "", 0, command_state, "show the position"},
    {"pause", "", PARLOR_MAY_SEEK, command_pause, "stop the recording where it is"},
    {"play", "", PARLOR_MAY_SEEK, command_play, "let it run on"},
    {"seek", "N|+N|-N|start|end", PARLOR_MAY_SEEK, command_seek, "go to an event"},
    {"speed", "FACTOR|max", PARLOR_MAY_SEEK, command_speed, "set the pace"},
    {"takeover", "", PARLOR_MAY_TAKE_OVER, command_takeover, "play on from here, as practice"},
    {"history", "", PARLOR_MAY_BROWSE, NULL, "list past games"},
    {"replay", "LOG", PARLOR_MAY_BROWSE, command_replay, "show one of them"},
    {"leave", "", PARLOR_MAY_LEAVE, command_leave, "leave this table"},
    {"name", "NAME", PARLOR_MAY_RENAME, command_name, "say who you are"},
    {"games", "", 0, command_games, "list the games and their options"},
    {"scores", "[GAME]", 0, NULL, "show best scores and tallies"},
    {"list", "", 0, command_list, "list the tables"},
    {"watch", "TABLE", 0, command_watch, "watch a table"},
    {"ping", "", 0, command_ping, "ask for a pong"},
    {"help", "", 0, command_help, "show this list"},
    {"quit", "", 0, command_quit, "leave; an unfinished game can be resumed"},
};

bool require_game(parlor_client *client) {
    if (client->table && client->table->shown.game)
        return true;
    reply_error(client, "no-game", "no game has begun here");
    return false;
}

bool require_right(parlor_client *client, uint32_t right) {
    if ((client_allowed(client) & right) == right)
        return true;
    if (client_allowed(client) & PARLOR_MAY_MOVE)
        reply_error(client, "not-allowed", "that is not possible at this table");
    else
        reply_error(client, "read-only", "you can only watch here");
    return false;
}

static void command_ping(parlor_client *client, char *rest) {
    reply(client, json_pack("{ss}", "event", "pong"), "pong");
}

static void command_quit(parlor_client *client, char *rest) {
    reply(client, json_pack("{ss}", "event", "bye"), "Bye.");
}

static void command_help(parlor_client *client, char *rest) {
    uint32_t allowed = client_allowed(client);
    json_t *names = json_array();
    buffer text = {0};
    if (allowed & PARLOR_MAY_MOVE)
        buffer_print(&text, "%-30s%s", "MOVE", "make a move; `legal` lists them");
    for (const command *c = commands; c < commands + COUNT_OF(commands); c++) {
        if ((allowed & c->right) != c->right)
            continue;
        json_array_append_new(names, json_string(c->name));
        buffer_join(&text, "\n", c->name);
        buffer_print(&text, " %-*s%s", 29 - (int)strlen(c->name), c->arguments, c->help);
    }
    reply(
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
    reply_error(client, "unknown-command", "%s; try help", error.message);
    buffer_free(&names);
}

static const command *command_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (same(commands[i].name, name))
            return &commands[i];
    return NULL;
}

static void hand_over(service *s, parlor_client *client, const char *word, const char *rest) {
    char *line = format("%s%s%s", word, *rest ? " " : "", rest);
    s->plugin->service->command(s->instance, request_open(client), line);
    free(line);
}

static void dispatch(parlor_client *client, const char *word, char *rest) {
    const command *known = command_named(word);
    if (known && *rest && !*known->arguments) {
        reply_error(client, "bad-option", "%s takes nothing after it", word);
        return;
    }
    if (known ? !require_right(client, known->right) : command_move(client, word, rest))
        return;
    service *provider = service_for_command(client->core, word);
    if (known && known->run)
        known->run(client, rest);
    else if (provider)
        hand_over(provider, client, word, rest);
    else if (known)
        reply_error(client, "unavailable", "%s needs a plugin that is not running", word);
    else
        refuse_unknown(client, word);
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
    if (*word)
        dispatch(client, word, text_trim(rest));
}
