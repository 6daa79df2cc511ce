#include "host/tables/opponent.h"

#include "host/loop/notices.h"
#include "host/loop/thought.h"
#include "host/loop/visitor.h"
#include "host/tables/play.h"

/* For a person, who should see their own mark land before the reply does. */
enum { COURTESY_MS = 200 };

enum { AUTOPLAY_MS = 200 };

static const char *computer_to_move(const table *t) {
    if (t->shown.timeline || !t->shown.game)
        return NULL;
    return setup_computer(&t->match.setup, t->shown.standing.turn);
}

bool opponent_is_to_move(const table *t) {
    return computer_to_move(t) != NULL;
}

bool opponent_keeps_waiting(const parlor_client *client) {
    const table *t = client->table;
    return opponent_is_to_move(t) && (t->kind->rights(client) & PARLOR_MAY_MOVE);
}

void opponent_stop(table *t) {
    if (t->thought)
        job_cancel(&t->thought->job);
    t->thought = NULL;
    if (t->awaits_visitor)
        visitor_withdraw(t->core->visitor);
    t->awaits_visitor = false;
    host_timer_stop(&t->pause);
}

/* A player that is missing or broken must not leave the person without an answer. */
static void move_somehow(table *t, const parlor_error *trouble) {
    parlor_move legal[PARLOR_MAX_MOVES];
    notice_failure(t->core, trouble->message);
    if (!opponent_is_to_move(t)) {
        play_set_autoplay(t, false);
        return;
    }
    match_game(&t->match)->moves(&t->match.state, legal);
    play_move(t, legal[0]);
}

static void on_thought(job *j) {
    const thought *answer = (thought *)j;
    if (atomic_load(&j->cancelled))
        return;
    table *t = answer->user;
    t->thought = NULL;
    if (answer->status < 0)
        move_somehow(t, &answer->error);
    else
        play_move(t, answer->ranking.moves[0].move);
}

/* A warning would outlast the game, and not be given a second time. So the reason for a forfeit is
 * the table's note, until play goes on. */
static void on_visitor_answer(void *user, parlor_move move, const char *trouble) {
    table *t = user;
    t->awaits_visitor = false;
    if (!trouble) {
        play_move(t, move);
        return;
    }
    if (opponent_is_to_move(t))
        play_end(t, FORFEITED, 1 - t->shown.standing.turn);
    else if (t->match.setup.bots[0])
        play_end(t, ABANDONED, PARLOR_NOBODY);
    else
        play_set_autoplay(t, false);
    table_set_note(t, trouble);
    notice_print_failure(t->core, trouble);
}

/* In a game for one, it stands in for the coach. */
static bool is_for_visitor(const table *t) {
    const setup *s = &t->match.setup;
    return s->game->game->seats > 1 ? visitor_has_seat(t->core, s, t->shown.standing.turn)
                                    : visitor_name(t->core, s->game) != NULL;
}

static void think(void *user) {
    table *t = user;
    parlor_error error;
    if ((t->awaits_visitor = is_for_visitor(t))) {
        visitor_ask(t->core->visitor, &t->match, table_state_step(t), t->name, on_visitor_answer,
                    t);
        return;
    }
    computer *player =
        opponent_is_to_move(t)
            ? computers_find(&t->core->computers, computer_to_move(t), t->shown.game, &error)
            : core_coach(t->core, &t->match.setup, &error);
    if (player)
        t->thought = thought_start(t->core, player, &t->match, true, on_thought, t);
    else
        move_somehow(t, &error);
}

void opponent_consider(table *t) {
    opponent_stop(t);
    if (*t->note)
        table_set_note(t, "");
    if (!opponent_is_to_move(t))
        clients_wake(&t->waiting);
    if (t->core->phase > RUNNING)
        return;
    if (!t->pause.clock)
        host_timer_open(&t->pause, &t->core->clock, &t->handles, think, t);
    double speed = t->shown.autoplay_speed;
    if (opponent_is_to_move(t))
        host_timer_after(&t->pause, t->core->lingers ? COURTESY_MS : 0);
    else if (t->shown.autoplaying && !t->holds)
        host_timer_after(&t->pause, speed > 0 ? (uint64_t)(AUTOPLAY_MS / speed) : 0);
}

void opponent_nudge(table *t) {
    if (t->shown.autoplaying && !t->thought && !t->awaits_visitor && !t->pause.is_set)
        opponent_consider(t);
}
