/* Commands about the game at a table. */
#include "host/commands.h"
#include "host/mirror.h"
#include "host/opponent.h"
#include "host/seats.h"
#include "kit/base/text.h"
#include "kit/present/board.h"
#include "protocol/encode.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* Directions go through the view, so a frontend's arrows work in any game that has them. */
static parlor_move move_named(const table *t, const char *word) {
    for (size_t i = 0; i < COUNT_OF(direction_names); i++)
        if (str_equal(word, direction_names[i]) && t->view.directions[i] != PARLOR_NO_MOVE)
            return t->view.directions[i];
    return match_game(&t->match)->parse_move(&t->match.state, word);
}

static void make_move(parlor_client *client, parlor_move move) {
    table *t = client->table;
    char name[PARLOR_WORD];
    match_game(&t->match)->name_move(&t->match.state, move, name);
    if (table_is_mirror(t) && t->shown.game->game->seats > 1)
        mirror_relay(client, "%s seq=%" PRIu64, name, t->shown.seq);
    else if (table_is_mirror(t))
        mirror_relay(client, "%s", name);
    else if (t->shown.standing.turn == PARLOR_NOBODY)
        reply_error(client, "game-over", "the game is over; `new` starts another");
    else if (opponent_is_to_move(t) || (t->hosting && t->shown.standing.turn != client->seat))
        reply_error(client, "not-your-turn", "it is the turn of %s",
                    t->shown.seats[t->shown.standing.turn].name);
    else if (play_move(t, move) < 0)
        reply_error(client, "illegal-move", "%s is not a legal move here", name);
}

void command_cell(parlor_client *client, char *rest) {
    if (!require_game(client))
        return;
    const parlor_view *view = &client->table->view;
    uint64_t cell;
    if (!parse_number(rest, &cell) || cell >= (uint64_t)view->rows * (uint64_t)view->columns ||
        view->cells[cell].move == PARLOR_NO_MOVE)
        reply_error(client, "illegal-move", "no move goes with cell '%.40s'", rest);
    else
        make_move(client, view->cells[cell].move);
}

bool command_move(parlor_client *client, const char *word, const char *rest) {
    table *t = client->table;
    parlor_move move = t && t->shown.game ? move_named(t, word) : PARLOR_NO_MOVE;
    if (move == PARLOR_NO_MOVE)
        return false;
    if (!require_right(client, PARLOR_MAY_MOVE))
        return true;
    uint64_t answered = t->shown.seq;
    if (*rest && (strncasecmp(rest, "seq=", 4) != 0 || !parse_number(rest + 4, &answered)))
        reply_error(client, "unknown-command", "give one move on each line");
    else if (answered != t->shown.seq)
        reply_error(client, "stale", "the position has changed since that move was chosen");
    else
        make_move(client, move);
    return true;
}

void command_undo(parlor_client *client, char *rest) {
    if (require_game(client) && !play_undo(client->table))
        reply_error(client, "nothing-to-undo", "there is no move to take back");
}

void command_state(parlor_client *client, char *rest) {
    if (require_game(client))
        client_refresh(client);
}

void command_legal(parlor_client *client, char *rest) {
    if (!require_game(client))
        return;
    json_t *names = encode_legal(&client->table->match);
    size_t count = json_array_size(names);
    buffer text = {0};
    for (size_t i = 0; i < count; i++)
        buffer_join(&text, " ", json_string_value(json_array_get(names, i)));
    client_reply(client, json_pack("{ss so}", "event", "legal", "moves", names),
                 count ? buffer_text(&text) : "No legal moves.");
    buffer_free(&text);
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

static int plan_from_text(core *c, plan *p, char *text, parlor_error *error) {
    text_lower(text);
    const parlor_plugin *game =
        catalog_find(c->plugins, strtok_r(text, " \t", &text), PARLOR_GAME, error);
    if (!game)
        return PARLOR_EINVAL;
    json_t *options = json_object();
    int status = read_options(game, text, options, error);
    if (status == 0)
        status = plan_game(c, p, game, object_option, options, error);
    json_decref(options);
    return status;
}

static void new_on_host(parlor_client *client, char *rest) {
    plan next;
    parlor_error error;
    if (!*rest) {
        if (require_right(client, PARLOR_MAY_RESTART))
            seats_rematch(client);
    } else if (plan_from_text(client->core, &next, rest, &error) < 0) {
        reply_error(client, "bad-option", "%s", error.message);
    } else if (seats_open(client, &next, &error) < 0) {
        core_report(client->core, "refused %s a table: %s", client_name(client), error.message);
        reply_error(client, "limit", "%s", error.message);
    }
}

void command_new(parlor_client *client, char *rest) {
    if (!*rest && !require_game(client))
        return;
    if (client->core->serving) {
        new_on_host(client, rest);
        return;
    }
    const setup *last = &client->table->match.setup;
    plan next;
    parlor_error error;
    if ((*rest ? plan_from_text(client->core, &next, rest, &error)
               : plan_game(client->core, &next, last->game, setup_option, last, &error)) < 0)
        reply_error(client, "bad-option", "%s", error.message);
    else
        play_begin(client->table, &next);
}
