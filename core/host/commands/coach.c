/* Commands that ask a computer player: hints, autoplay and review. */
#include "host/commands/commands.h"
#include "host/kinds/replayed.h"
#include "host/lobby/practising.h"
#include "host/loop/thought.h"
#include "host/tables/opponent.h"
#include "host/tables/play.h"
#include "host/tables/reviews.h"
#include "host/tables/saved.h"
#include "kit/base/text.h"
#include "kit/teaching/hint_text.h"
#include "match/review.h"

static computer *require_coach(parlor_client *client) {
    if (!require_game(client))
        return NULL;
    parlor_error error;
    computer *coach = core_coach(client->core, &client->table->match.setup, &error);
    if (!coach)
        reply_error(client, "unavailable", "%s", error.message);
    return coach;
}

static bool require_turn(parlor_client *client) {
    const table *t = client->table;
    if (t->shown.standing.turn == PARLOR_NOBODY)
        reply_error(client, "game-over", "the game is over; `review` goes through it");
    else if (opponent_is_to_move(t))
        reply_error(client, "not-your-turn", "the computer is to move");
    else
        return true;
    return false;
}

static void on_hint(job *j) {
    thought *t = (thought *)j;
    parlor_client *client = request_close(t->user);
    if (!client)
        return;
    if (t->status == PARLOR_EFAIL) {
        reply_error(client, "unavailable", "%s", t->error.message);
    } else if (t->status < 0 || !client->table ||
               !match_same_position(&t->match, &client->table->match)) {
        reply_error(client, "stale", "the position has changed since the hint was asked for");
    } else {
        json_t *hint = review_hint(&t->match, &t->ranking, &t->insight, computer_name(t->computer),
                                   t->status == PARLOR_UNSURE);
        buffer text = {0};
        hint_add_text(&text, hint);
        client_reply(client, hint, buffer_text(&text));
        buffer_free(&text);
    }
}

void command_hint(parlor_client *client, char *rest) {
    computer *coach = require_coach(client);
    if (!coach || !require_turn(client))
        return;
    table *t = client->table;
    parlor_error error;
    if (!t->shown.timeline) {
        play_make_practice(t);
    } else if (practising_mark(t, &error) < 0) {
        reply_error(client, "unavailable", "%s", error.message);
        return;
    }
    parlor_request *request = request_open_aside(client);
    request->job = &thought_start(client->core, coach, &t->match, false, on_hint, request)->job;
}

void command_autoplay(parlor_client *client, char *rest) {
    table *t = client->table;
    text_lower(rest);
    bool on = *rest ? str_equal(rest, "on") : !t->shown.autoplaying;
    if (*rest && !choice_has("on|off", rest)) {
        reply_error(client, "bad-option", "autoplay takes on or off, not '%.40s'", rest);
    } else if (on && t->shown.standing.turn == PARLOR_NOBODY) {
        reply_error(client, "game-over", "the game is over; `new` starts another");
    } else if (require_coach(client)) {
        reply_ok(client, on ? "The computer plays on; this game is practice." : "Your turn again.");
        play_set_autoplay(t, on);
    }
}

void command_review(parlor_client *client, char *rest) {
    computer *coach = require_coach(client);
    if (coach && !saved_recall_for(client))
        review_ask(client, coach);
}

void command_rewind(parlor_client *client, char *rest) {
    if (require_game(client) && !saved_recall_for(client))
        replayed_rewind(client);
}
