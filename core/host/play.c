#include "host/play.h"

#include "host/opponent.h"
#include "kit/base/text.h"
#include "match/chance.h"
#include "protocol/encode.h"

int plan_game(core *c, plan *p, const parlor_plugin *game, option_source *source, const void *user,
              parlor_error *error) {
    int custom = setup_choose(&p->setup, game, source, user, &p->state, error);
    if (custom < 0)
        return custom;
    p->practice = custom;
    const char *seed = source(user, "seed");
    p->setup.seed_known = seed != NULL;
    if (seed && !parse_number(seed, &p->setup.seed))
        return INVALID(error, "the seed must be a whole number from 0 to 2^64 - 1, not '%.40s'",
                       seed);
    for (int seat = 0; seat < game->game->seats; seat++) {
        const char *opponent = setup_computer(&p->setup, seat);
        if (opponent && !computers_find(&c->computers, opponent, game, error)) {
            choice_suggest(error, "human", opponent, "");
            return INVALID(error, "vs: %s; human is a second person", error->message);
        }
        PRINT(p->setup.players[seat], "%s",
              seat == setup_own_seat(&p->setup) ? c->name
              : opponent                        ? opponent
                                                : "guest");
    }
    return 0;
}

static const char *takeover_option(const void *user, const char *name) {
    const match *from = user;
    const parlor_game *game = match_game(from);
    if (game->seats > 1 && str_equal(name, "side"))
        return game->seat_names[game->standing(&from->state).turn];
    return setup_option(&from->setup, name);
}

int plan_takeover(core *c, plan *p, const match *from, parlor_error *error) {
    int status = plan_game(c, p, from->setup.game, takeover_option, from, error);
    p->state = from->state;
    p->practice = true;
    return status;
}

static void publish_next(table *t, step *s, const parlor_effects *effects) {
    s->seq = t->latest.seq + 1;
    s->time = unix_milliseconds();
    tape_record(&t->tape, s, &t->match);
    table_publish(t, s, effects, TO_ALL);
}

static void take_step(table *t, step *s) {
    parlor_effects effects;
    effects.count = 0;
    parlor_error unused;
    if (match_apply(&t->match, s, &effects, &unused) == 0)
        publish_next(t, s, &effects);
}

void play_end(table *t, ending how, int winner) {
    t->shown.autoplaying = false;
    take_step(t, &(step){.type = PARLOR_EVENT_OVER,
                         .ending = (uint8_t)how,
                         .seat = (int8_t)winner,
                         .seed = t->match.setup.seed,
                         .reveals_seed = t->hosting != NULL});
    core_report(t->core, "table %s: game over, %s", t->name, result_name(&t->match));
    opponent_consider(t);
}

static void go_on(table *t) {
    if (t->shown.standing.turn == PARLOR_NOBODY)
        play_end(t, BY_RULES, PARLOR_NOBODY);
    else
        opponent_consider(t);
}

void play_resume(table *t) {
    table_publish_state(t, TO_CLIENTS);
    go_on(t);
}

void play_again_renamed(table *t) {
    const setup *last = &t->match.setup;
    plan p;
    parlor_error unused;
    if (plan_game(t->core, &p, last->game, setup_option, last, &unused) < 0)
        return;
    bool seeded = t->seeded;
    p.setup.seed = last->seed;
    p.setup.seed_known = true;
    play_begin(t, &p);
    t->seeded = seeded;
}

static void choose_seed(table *t, setup *next) {
    if (!next->seed_known)
        next->seed = t->seeded ? chance_next_seed(t->match.setup.seed) : chance_fresh_seed();
    t->seeded |= next->seed_known && !t->hosting;
    next->seed_known = true;
}

void play_begin(table *t, plan *p) {
    const match *m = &t->match;
    if (m->setup.game && !m->progress.ending)
        play_end(t, ABANDONED, PARLOR_NOBODY);
    progress fresh = {.practice = p->practice};
    if (setup_same_options(&m->setup, &p->setup)) {
        fresh.wins[0] = m->progress.wins[0];
        fresh.wins[1] = m->progress.wins[1];
        fresh.draws = m->progress.draws;
    }
    choose_seed(t, &p->setup);
    chance_settle(p->setup.game->game, &p->state, p->setup.seed, 0);
    match_set(&t->match, &p->setup, &fresh, &p->state);
    publish_next(t, &(step){.type = PARLOR_EVENT_START}, NULL);
    go_on(t);
}

int play_move(table *t, parlor_move move) {
    step s;
    if (match_propose(&t->match, move, &s) < 0)
        return PARLOR_EILLEGAL;
    take_step(t, &s);
    go_on(t);
    return 0;
}

void play_make_practice(table *t) {
    if (t->match.progress.practice)
        return;
    t->match.progress.practice = true;
    table_publish_state(t, TO_LOGS);
    table_changed(t);
}

void play_set_autoplay(table *t, bool on) {
    if (on)
        play_make_practice(t);
    t->shown.autoplaying = on && t->shown.standing.turn != PARLOR_NOBODY;
    table_changed(t);
    opponent_consider(t);
}

bool play_undo(table *t) {
    const match *m = &t->match;
    size_t back = 1;
    while (back <= m->history_count && setup_computer(&m->setup, match_earlier_turn(m, back)))
        back++;
    if (back > m->history_count || m->progress.ending > BY_RULES)
        return false;
    t->shown.autoplaying = false;
    while (back--)
        take_step(t, &(step){.type = PARLOR_EVENT_UNDO, .practice = true});
    go_on(t);
    return true;
}
