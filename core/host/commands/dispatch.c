#include "host/commands/dispatch.h"

#include "host/commands/commands.h"
#include "host/loop/notices.h"
#include "host/loop/services.h"
#include "host/site/guests/journeys.h"
#include "kit/base/text.h"
#include "kit/present/board.h"
#include "loader/loader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Besides those of a parlor_command. */
enum {
    RELAYED = PARLOR_COMMAND_RELAYED,
    /* It came after 1.0, so a game's move or a service's command of that name goes first. */
    YIELDS = 1 << 29,
    /* Without a ledger, a service may answer it. */
    NEEDS_LEDGER = 1 << 30,
};

typedef struct command {
    parlor_command about;
    command_handler *run;
} command;

static command_handler command_help, command_ping, command_quit;

/* clang-format off */
static const command commands[] = {
    {{"new", "[GAME [option=value]...]", "start the next game; on a host, GAME opens a table",
      PARLOR_MAY_RESTART | PARLOR_MAY_SIT, RELAYED}, command_new},
    {{"cell", "N", "make the move of cell N, counted from 0", PARLOR_MAY_MOVE, 0}, command_cell},
    {{"undo", "", "take back a move, as practice", PARLOR_MAY_UNDO, RELAYED}, command_undo},
    {{"resign", "", "give up this game", PARLOR_MAY_RESIGN, RELAYED}, command_resign},
    {{"hint", "", "rank the moves, as practice", PARLOR_MAY_HINT, RELAYED}, command_hint},
    {{"autoplay", "[on|off]", "let the computer play, as practice",
      PARLOR_MAY_AUTOPLAY, 0}, command_autoplay},
    {{"review", "", "grade the moves of this game", PARLOR_MAY_REVIEW, 0}, command_review},
    {{"rewind", "", "see this game again as a replay", PARLOR_MAY_REWIND, 0}, command_rewind},
    {{"legal", "", "list the legal moves", 0, 0}, command_legal},
    {{"state", "", "show the position", 0, 0}, command_state},
    {{"code", "", "give the position as a short code", 0, YIELDS}, command_code},
    {{"check", "GAME [option=value]...", "try a starting position without playing it",
      0, YIELDS}, command_check},
    {{"pause", "", "stop the recording where it is", PARLOR_MAY_SEEK, 0}, command_pause},
    {{"play", "", "let it run on", PARLOR_MAY_SEEK, 0}, command_play},
    {{"seek", "N|+N|-N|start|end", "go to an event", PARLOR_MAY_SEEK, 0}, command_seek},
    {{"speed", "FACTOR|max", "set the pace",
      PARLOR_MAY_SEEK | PARLOR_MAY_AUTOPLAY, 0}, command_speed},
    {{"takeover", "", "play on from here, as practice", PARLOR_MAY_TAKE_OVER, 0}, command_takeover},
    {{"history", "", "list past games", PARLOR_MAY_BROWSE, NEEDS_LEDGER}, command_history},
    {{"replay", "ID", "show a past game", PARLOR_MAY_BROWSE | PARLOR_MAY_SIT, 0}, command_replay},
    {{"chase", "ID", "race the recorded pace of a past game, as practice",
      PARLOR_MAY_BROWSE | PARLOR_MAY_SIT, RELAYED | YIELDS}, command_chase},
    {{"continue", "[ID]", "go on with an unfinished game",
      PARLOR_MAY_BROWSE | PARLOR_MAY_SIT, RELAYED | YIELDS}, command_continue},
    {{"name", "NAME", "say who you are", PARLOR_MAY_RENAME, 0}, command_name},
    {{"rename", "NAME", "the same, for the game for one that you are in too",
      PARLOR_MAY_RESIGN, YIELDS}, command_rename},
    {{"bot", "", "say that you are a program", PARLOR_MAY_SIT, RELAYED | YIELDS}, command_bot},
    {{"games", "", "list the games and their options", 0, RELAYED}, command_games},
    {{"scores", "[GAME]", "show best scores and tallies",
      0, RELAYED | NEEDS_LEDGER}, command_scores},
    {{"best", "", "show your best score in this game", PARLOR_MAY_MOVE, RELAYED | YIELDS},
      command_best},
    {{"standings", "[daily]", "show your tries at the daily game", PARLOR_MAY_BROWSE | PARLOR_MAY_SIT,
      RELAYED | YIELDS}, command_standings},
    {{"list", "[PAGE]", "list the tables", 0, RELAYED}, command_list},
    {{"watch", "TABLE", "watch a table", 0, RELAYED}, command_watch},
    {{"join", "TABLE", "take the free seat at a table", PARLOR_MAY_SIT, RELAYED}, command_join},
    {{"rejoin", "TOKEN", "take your seat back", PARLOR_MAY_SIT, RELAYED}, command_rejoin},
    {{"leave", "", "leave this table, resigning", PARLOR_MAY_LEAVE, RELAYED}, command_leave},
    {{"away", "", "step away from this table, keeping your seat", PARLOR_MAY_LEAVE,
      RELAYED | YIELDS}, command_away},
    {{"stats", "", "count tables, connections and skipped events", 0, RELAYED}, command_stats},
    {{"ping", "", "ask for a pong", 0, 0}, command_ping},
    {{"help", "", "show this list", 0, 0}, command_help},
    {{"quit", "", "go; an unfinished game can be resumed", 0, 0}, command_quit},
};
/* clang-format on */

static void command_ping(parlor_client *client, char *rest) {
    client_reply(client, json_pack("{ss}", "event", "pong"), "pong");
}

static void command_quit(parlor_client *client, char *rest) {
    client_reply(client, json_pack("{ss}", "event", "bye"), "Bye.");
}

static const command *command_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (str_equal(commands[i].about.name, name))
            return &commands[i];
    return NULL;
}

bool command_is_reserved(const char *name) {
    const command *own = command_named(name);
    return own && !(own->about.flags & YIELDS);
}

typedef struct help {
    uint32_t allowed;
    json_t *names;
    buffer text;
} help;

static void add_help(help *h, const parlor_command *c) {
    if ((c->rights && !(h->allowed & c->rights)) || (c->flags & PARLOR_COMMAND_FILTER))
        return;
    json_array_append_new(h->names, json_string(c->name));
    buffer_join(&h->text, "\n", c->name);
    buffer_print(&h->text, " %-*s %s", 28 - (int)MIN(strlen(c->name), 28), c->arguments, c->help);
}

static bool is_replaced(const core *c, const command *own) {
    const parlor_command *other;
    return (own->about.flags & YIELDS) && service_for_command(c, own->about.name, &other) && other;
}

static help help_for(const core *c, uint32_t allowed) {
    help h = {.allowed = allowed, .names = json_array()};
    if (allowed & PARLOR_MAY_MOVE)
        buffer_print(&h.text, "%-30s%s", "MOVE", "make a move; `legal` lists them");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!is_replaced(c, &commands[i]))
            add_help(&h, &commands[i].about);
    for (size_t i = 0; i < c->service_count; i++)
        for (const parlor_command *added = plugin_commands(c->services[i]->plugin);
             added && added->name; added++)
            add_help(&h, added);
    return h;
}

static void command_help(parlor_client *client, char *rest) {
    help h = help_for(client->core, client_allowed(client));
    if (client->table && client->table->kind->relay && client_plays(client))
        buffer_print(&h.text, "\n%-30s%s", "club",
                     "list what the host adds: accounts, races and more");
    client_reply(client,
                 json_pack("{ss so so}", "event", "help", "commands", h.names, "message",
                           json_safe_string(buffer_text(&h.text))),
                 buffer_text(&h.text));
    buffer_free(&h.text);
}

static void refuse_unknown(parlor_client *client, const char *word) {
    help h = help_for(client->core, UINT32_MAX);
    buffer_clear(&h.text);
    for (size_t i = 0; i < json_array_size(h.names); i++)
        buffer_join(&h.text, "|", json_string_value(json_array_get(h.names, i)));
    parlor_error error;
    set_error(&error, "unknown command '%.40s'", word);
    choice_suggest(&error, buffer_text(&h.text), word, "");
    const table *t = client->table;
    if (!t || !t->shown.game) {
        set_error(&error, "%s, and there is no game to move in", error.message);
    } else if (t->details.coordinates && strpbrk(word, "0123456789")) {
        char last[PARLOR_WORD];
        cell_name(t->view.rows * t->view.columns - 1, t->view.columns, last);
        set_error(&error, "%s, and the cells are a1 to %s", error.message, last);
    }
    reply_error(client, "unknown-command", "%s; try help", error.message);
    buffer_free(&h.text);
    json_decref(h.names);
}

/* The link to another host is the player's: a watcher's `watch` there would cost them their seat.
 * A word that means nothing here may be a command of one of that host's plugins. */
static bool is_relayed(const parlor_client *client, const parlor_command *about, bool is_known) {
    return client->table && client->table->kind->relay && client_plays(client) &&
           (about ? about->flags & RELAYED : !is_known && client->table->mirror.has_heard);
}

static bool may_run(parlor_client *client, const parlor_command *about, const char *rest) {
    if (*rest && !*about->arguments) {
        reply_error(client, "bad-option", "%s takes nothing after it", about->name);
        return false;
    }
    /* Only the other host knows what there is to leave. */
    return (about->rights == PARLOR_MAY_LEAVE && is_relayed(client, about, true)) ||
           require_right(client, about->rights);
}

static void dispatch(parlor_client *client, const char *word, char *rest) {
    if (client->core->site &&
        traveller_takes(client, word,
                        client->traveller && command_changes_game(client, word, rest)))
        return;
    if (!command_is_reserved(word) && command_move(client, word, rest))
        return;
    const parlor_command *about;
    service *provider = service_for_command(client->core, word, &about);
    const command *own = provider && !command_is_reserved(word) ? NULL : command_named(word);
    if (own)
        about = &own->about;
    service *filter = own && !client->latest->passed ? service_filtering(client->core, word) : NULL;
    if (!filter && about && !may_run(client, about, rest))
        return;
    char *line = str_format("%s%s%s", word, *rest ? " " : "", rest);
    if (filter)
        filter->plugin->service->command(filter->instance, request_open_for(client, filter->plugin),
                                         line);
    else if (is_relayed(client, about, provider))
        client->table->kind->relay(client, line);
    else if (own && (client->core->ledger || !(about->flags & NEEDS_LEDGER)))
        own->run(client, rest);
    else if (provider)
        provider->plugin->service->command(provider->instance,
                                           request_open_for(client, provider->plugin), line);
    else if (own)
        reply_error(client, "unavailable", "%s needs a plugin that is not running", word);
    else if (require_awake(client))
        refuse_unknown(client, word);
    free(line);
}

/* A `ping` costs no more than its refusal would, and other hosts count on its answer. */
static bool within_rate(parlor_client *client, const char *word) {
    core *c = client->core;
    if (!client->peer || client->delegate || choice_has("ping|quit", word) ||
        limits_allow_command(&c->limits, &client->allowance, clock_now(&c->clock)))
        return true;
    if (!client->over_limit)
        notice_report(c, "%s is sending too many commands", client_name(client));
    client->over_limit = true;
    reply_error(client, "limit", "too many commands: the host takes %" PRIu64 " a second",
                c->limits.commands_per_second);
    return false;
}

void command_run(parlor_client *client, const queued_line *queued) {
    if (queued->length > PARLOR_MAX_COMMAND) {
        reply_error(client, "limit", "a command line has at most %d bytes", PARLOR_MAX_COMMAND);
        return;
    }
    if (memchr(queued->text, 0, queued->length)) {
        reply_error(client, "unknown-command", "a command must be UTF-8 text, without NUL bytes");
        return;
    }
    char line[PARLOR_MAX_COMMAND + 1];
    char *word = text_trim(memcpy(line, queued->text, queued->length + 1));
    char *rest = word + strcspn(word, " \t");
    if (*rest)
        *rest++ = '\0';
    text_lower(word);
    if (*word && (queued->repeated || within_rate(client, word)))
        dispatch(client, word, text_trim(rest));
}
