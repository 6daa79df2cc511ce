/* The commands `check` and `code`. Neither changes anything, and a command's length bounds their
 * work. */
#include "host/commands/positions.h"

#include "host/commands/commands.h"
#include "host/tables/plan.h"
#include "kit/present/board.h"
#include "kit/present/details.h"
#include "kit/present/details_json.h"
#include "kit/rules/position.h"

static json_t *describe_cells(const parlor_cell *cells, size_t count) {
    static const char *const styles[] = {
        [PARLOR_EMPTY] = "empty", [PARLOR_TILE] = "tile", [PARLOR_PIECE] = "piece"};
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(
            list, json_pack("{so ss si}", "label", json_safe_string(cells[i].label), "style",
                            styles[MIN(cells[i].style, PARLOR_PIECE)], "shade", cells[i].shade));
    return list;
}

json_t *positions_describe(const parlor_plugin *game) {
    const parlor_option *placing = position_option(game);
    if (!placing)
        return NULL;
    json_t *decided = json_array();
    for (const parlor_option *option = game->options; option->name; option++)
        if (position_decides(game, option))
            json_array_append_new(decided, json_string(option->name));
    if (game->game->seats > 1)
        json_array_append_new(decided, json_string("side"));
    parlor_cell pieces[PARLOR_MAX_PIECES] = {0};
    size_t count = position_has_pieces(game) ? game->game->pieces(pieces) : 0;
    return json_pack("{ss sb so so ss}", "option", placing->name, "coded", position_has_codes(game),
                     "decides", decided, "pieces", describe_cells(pieces, count), "empty",
                     game->game->flags & PARLOR_GAME_NUMERIC ? "0" : ".");
}

static void reply_checked(parlor_client *client, const plan *p) {
    const parlor_plugin *game = p->setup.game;
    parlor_view view;
    view_of(game->game, &p->state, &view);
    parlor_standing standing = game->game->standing(&p->state);
    parlor_details details;
    details_of(game, &p->state, &view, &details);
    char code[PARLOR_CODE];
    bool coded = p->practice && position_code(game, &view, &standing, details.extra, code);
    buffer text = {0};
    position_add_rows(&text, game->game->flags, &view, details.extra, "\n");
    buffer_print(&text, "\n%s.",
                 standing.turn == PARLOR_NOBODY ? "The game is over in this position"
                                                : "This position can be played");
    if (coded)
        buffer_print(&text, "\nCode: %s", code);
    json_t *reply = json_pack("{ss ss so si si so sb ss*}", "event", "checked", "game", game->name,
                              "options", json_from_options(p->setup.options, p->setup.option_count),
                              "rows", view.rows, "columns", view.columns, "cells",
                              describe_cells(view.cells, (size_t)view.rows * (size_t)view.columns),
                              "over", standing.turn == PARLOR_NOBODY, "code", coded ? code : NULL);
    details_put_json(reply, &view, &details);
    client_reply(client, reply, buffer_text(&text));
    buffer_free(&text);
}

void command_check(parlor_client *client, char *rest) {
    plan p;
    parlor_error error;
    if (!*rest)
        reply_error(client, "bad-option", "check needs a game and its options, as new takes them");
    else if (plan_from_text(client->core, &p, rest, &error) == 0)
        reply_checked(client, &p);
    else
        client_reply(
            client,
            json_pack("{ss so}", "event", "checked", "fault", json_safe_string(error.message)),
            error.message);
}

void command_code(parlor_client *client, char *rest) {
    if (!require_game(client))
        return;
    const parlor_table *t = &client->table->shown;
    char code[PARLOR_CODE];
    if (!position_code(t->game, t->view, &t->standing, t->details->extra, code)) {
        reply_error(client, "unavailable", "%s has no codes for its positions", t->game->name);
        return;
    }
    char text[PARLOR_CODE + 8];
    PRINT(text, "Code: %s", code);
    client_reply(client,
                 json_pack("{ss ss so}", "event", "code", "game", t->game->name, "code",
                           json_safe_string(code)),
                 text);
}
