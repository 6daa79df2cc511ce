/* Commands about the game at a table. */
#include "host/tables/play.h"
#include "host/commands/commands.h"
#include "host/kinds/hosted.h"
#include "host/lobby/daily.h"
#include "host/lobby/opening.h"
#include "host/loop/notices.h"
#include "kit/base/text.h"
#include "kit/present/board.h"
#include "protocol/encode.h"

#include <strings.h>

/* Directions go through the view, so a frontend's arrows work in any game that has them. */
static parlor_move move_named(const table *t, const char *word) {
    for (size_t i = 0; i < COUNT_OF(direction_names); i++)
        if (str_equal(word, direction_names[i]) && t->view.directions[i] != PARLOR_NO_MOVE)
            return t->view.directions[i];
    return match_game(&t->match)->parse_move(&t->match.state, word);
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
        client->table->kind->move(client, view->cells[cell].move);
}

bool command_changes_game(const parlor_client *client, const char *word, const char *rest) {
    const table *t = client->table;
    return t && t->shown.game &&
           (choice_has(*rest ? "cell" : "undo|resign|new", word) ||
            move_named(t, word) != PARLOR_NO_MOVE);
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
        t->kind->move(client, move);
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

void command_new(parlor_client *client, char *rest) {
    core *c = client->core;
    plan next;
    parlor_error error;
    if (!*rest) {
        if (require_game(client) && require_right(client, PARLOR_MAY_RESTART))
            client->table->kind->next_game(client);
    } else if (plan_from_text(c, &next, rest, &error) < 0) {
        reply_error(client, "bad-option", "%s", error.message);
    } else if (!c->serving) {
        next.is_one_off = next.is_detour = next.setup.terms.daily;
        if (!next.setup.terms.daily || !daily_prepare(c, &next, true))
            play_begin(client->table, &next);
    } else if (hosted_admits(client, &next.setup.terms) &&
               opening_for(&client, 1, &next, false, &error) < 0) {
        notice_report(c, "refused %s a table: %s", client_name(client), error.message);
        reply_error(client, "limit", "%s", error.message);
    }
}
