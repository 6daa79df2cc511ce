#include "host/opponent.h"

#include "host/client.h"
#include "host/jobs.h"
#include "host/play.h"

/* For a person, who should see their own mark land before the reply does. */
enum { COURTESY_MS = 200 };

enum { AUTOPLAY_MS = 200 };

static const char *computer_to_move(const table *t) {
    if (t->playback || !t->shown.game)
        return NULL;
    return setup_computer(&t->match.setup, t->shown.standing.turn);
}

bool opponent_is_to_move(const table *t) {
    return computer_to_move(t) != NULL;
}

void opponent_stop(table *t) {
    if (t->thought)
        job_cancel(&t->thought->job);
    t->thought = NULL;
    uv_timer_stop(&t->pause);
}

/* A player that is missing or broken must not leave the person without an answer. */
static void move_somehow(table *t, const parlor_error *trouble) {
    parlor_move legal[PARLOR_MAX_MOVES];
    core_fail(t->core, trouble->message);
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

static void think(uv_timer_t *timer) {
    table *t = timer->data;
    parlor_error error;
    computer *player =
        opponent_is_to_move(t)
            ? computers_find(&t->core->computers, computer_to_move(t), t->shown.game, &error)
            : core_coach(t->core, t->shown.game, &error);
    if (player)
        t->thought = thought_start(t->core, player, &t->match, on_thought, t);
    else
        move_somehow(t, &error);
}

void opponent_consider(table *t) {
    opponent_stop(t);
    if (!opponent_is_to_move(t))
        clients_wake(t);
    if (t->core->phase > RUNNING)
        return;
    double speed = t->shown.autoplay_speed;
    if (opponent_is_to_move(t))
        uv_timer_start(&t->pause, think, t->core->lingers ? COURTESY_MS : 0, 0);
    else if (t->shown.autoplaying && !t->holds)
        uv_timer_start(&t->pause, think, speed > 0 ? (uint64_t)(AUTOPLAY_MS / speed) : 0, 0);
}

void opponent_nudge(table *t) {
    if (t->shown.autoplaying && !t->thought && !uv_is_active((uv_handle_t *)&t->pause))
        opponent_consider(t);
}
