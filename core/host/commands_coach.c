/* Commands that ask a computer player: hints, autoplay and review. */
#include "host/commands.h"
#include "host/jobs.h"
#include "host/opponent.h"
#include "host/play.h"
#include "host/playback.h"
#include "kit/base/text.h"
#include "kit/present/hint_text.h"
#include "match/review.h"

#include <stdlib.h>

/* A longer game is reviewed with less effort a move, so that no review holds a thread for long. */
enum { MOVES_AT_FULL_EFFORT = 10000 };

static computer *require_coach(parlor_client *client) {
    if (!require_game(client))
        return NULL;
    parlor_error error;
    computer *coach = core_coach(client->core, client->table->shown.game, &error);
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
        json_t *hint = review_hint(&t->match, &t->ranking, computer_name(t->computer));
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
    if (!t->playback)
        play_make_practice(t);
    parlor_request *request = request_open_aside(client);
    request->job = &thought_start(client->core, coach, &t->match, on_hint, request)->job;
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

typedef struct reviewing {
    job job;
    parlor_request *request;
    review review;
    match match;
    tape tape;    /* a copy of the one game */
    size_t first; /* where it begins on the table's own */
    int status;
    parlor_error error;
} reviewing;

static void do_review(job *j) {
    reviewing *r = (reviewing *)j;
    tape_restore(&r->tape, 0, &r->match);
    r->status = 0;
    for (size_t i = 1; r->status == 0 && i < r->tape.length; i++) {
        r->status = review_step(&r->review, &r->match, &r->tape.entries[i].step, r->first + i - 1,
                                &r->error);
        tape_advance(&r->tape, i, &r->match, NULL);
    }
}

static void on_reviewed(job *j) {
    reviewing *r = (reviewing *)j;
    parlor_client *client = request_close(r->request);
    if (client && r->status == 0) {
        buffer line = {0}, text = {0};
        review_finish(&r->review, &r->match);
        review_add_reply(&line, &text, &r->review);
        client_tell(client, &(parlor_event){.type = PARLOR_EVENT_REPLY,
                                            .table = (parlor_table *)client->table,
                                            .name = "review",
                                            .line = buffer_text(&line),
                                            .length = line.length,
                                            .text = buffer_text(&text)});
        buffer_free(&line);
        buffer_free(&text);
    } else if (client) {
        reply_error(client, "unavailable", "%s", r->error.message);
    }
    review_free(&r->review);
    match_free(&r->match);
    tape_free(&r->tape);
}

void command_review(parlor_client *client, char *rest) {
    computer *coach = require_coach(client);
    if (!coach)
        return;
    const table *t = client->table;
    reviewing *r = mem_alloc(1, sizeof *r);
    r->first = tape_copy_game(
        &t->tape, t->playback ? t->shown.timeline->position : t->tape.length - 1, &r->tape);
    int effort = (int)CLAMP(USUAL_EFFORT * MOVES_AT_FULL_EFFORT / r->tape.length, 1, USUAL_EFFORT);
    r->review = (review){.coach = coach, .effort = effort, .cancelled = &r->job.cancelled};
    r->status = FAIL(&r->error, "the review was called off");
    r->job.work = do_review;
    r->job.done = on_reviewed;
    /* Copying a long game takes the loop a while, so a host's guest gets one review at a time. */
    r->request = client->core->serving ? request_open(client) : request_open_aside(client);
    r->request->job = &r->job;
    job_start(client->core, &r->job);
}

void command_rewind(parlor_client *client, char *rest) {
    if (!require_game(client))
        return;
    const tape *played = &client->table->tape;
    table *t = table_open(client->core, client->table->name);
    tape_copy_game(played, played->length - 1, &t->tape);
    playback_open(t, 1);
    client_move(client, t);
    playback_show_finished(t);
}
