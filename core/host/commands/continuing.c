/* Commands that go on with a game that was played before: `continue` and `takeover`. */
#include "host/commands/commands.h"
#include "host/kinds/local.h"
#include "host/lobby/resuming.h"
#include "host/tables/play.h"
#include "kit/base/text.h"

static void continue_as_guest(parlor_client *client, const char *rest) {
    if (*rest)
        reply_error(client, "bad-option", "on a host, a game is taken back with `rejoin TOKEN`");
    else if (client->sleeping_token)
        command_rejoin(client, client->sleeping_token);
    else
        reply_error(client, "no-game", "no game of yours has gone to sleep; try `rejoin TOKEN`");
}

void command_continue(parlor_client *client, char *rest) {
    core *c = client->core;
    if (c->serving) {
        continue_as_guest(client, rest);
        return;
    }
    parlor_error error;
    text_lower(rest);
    bool in_play = *rest && c->main->kind == &local_kind && table_in_progress(c->main) &&
                   str_equal(rest, c->main->shown.id);
    int status = in_play ? 0 : resuming_by_id(c, rest, &error);
    if (status < 0) {
        reply_error(client, status == PARLOR_EINVAL ? "bad-option" : "unavailable", "%s",
                    error.message);
    } else if (in_play || client->table != c->main) {
        client_move(client, c->main);
        client_refresh(client);
    }
}

static void tell_of_swap(parlor_client *client, const char *side) {
    char text[128];
    PRINT(text, "Sides are swapped: it was the computer's turn, so you play %s.", side);
    client_reply(
        client,
        json_pack("{ss so sb}", "event", "ok", "message", json_safe_string(text), "swapped", true),
        text);
}

void command_takeover(parlor_client *client, char *rest) {
    if (!require_game(client))
        return;
    core *c = client->core;
    const match *shown = &client->table->match;
    plan p;
    parlor_error error;
    int turn = match_game(shown)->standing(&shown->state).turn;
    if (turn < 0) {
        reply_error(client, "game-over", "the game has ended here; step back to take over");
    } else if (plan_takeover(c, &p, shown, &error) < 0) {
        reply_error(client, "bad-option", "%s", error.message);
    } else {
        const char *new_side =
            setup_computer(&shown->setup, turn) ? match_game(shown)->seat_names[turn] : NULL;
        if (client->table != c->main)
            client_move(client, c->main);
        local_claim_main(c);
        play_begin(c->main, &p);
        if (new_side)
            tell_of_swap(client, new_side);
    }
}
