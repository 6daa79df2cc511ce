#include "arena/bout.h"

#include "match/chance.h"
#include "match/id.h"
#include "protocol/encode.h"

#define TABLE "arena"

/* After so many games running, a bot that hangs is no longer waited for. */
enum { STRIKES = 3 };

typedef struct referee {
    const bout_terms *terms;
    bout *bout;
    match match;
    parlor_view view;
    uint64_t seq;
    bot *bots[PARLOR_MAX_SEATS]; /* NULL where none has sat down */
    bot own[PARLOR_MAX_SEATS];
} referee;

static void publish(referee *r, step s) {
    bout *b = r->bout;
    s.seq = ++r->seq;
    s.time = unix_milliseconds();
    match_view(&r->match, &r->view);
    int64_t highest = b->milestone_count ? b->milestones[b->milestone_count - 1] : 0;
    if (r->view.milestone > highest && b->milestone_count < MOST_MILESTONES)
        b->milestones[b->milestone_count++] = r->view.milestone;
    if (!b->log && !r->bots[0] && !r->bots[1])
        return;
    buffer event = {0};
    encode_step(&event, &r->match, &r->view, &s, TABLE, WITH_SEED);
    if (b->log)
        buffer_append(b->log, buffer_text(&event), event.length);
    for (int seat = 0; seat < PARLOR_MAX_SEATS; seat++)
        if (r->bots[seat])
            bot_show(r->bots[seat], buffer_text(&event));
    buffer_free(&event);
}

static int ask_bot(referee *r, int seat, step *s) {
    parlor_error *reason = &r->bout->reason;
    if (!r->bots[seat])
        return FAIL(reason, "it ran out of time for a first move in %d games running, and is out",
                    STRIKES);
    step now = {.type = PARLOR_EVENT_STATE, .seq = r->seq, .time = unix_milliseconds()};
    parlor_move move;
    int status = bot_ask(r->bots[seat], &r->match, &now, TABLE, r->terms->cancelled, &move, reason);
    return status < 0 ? status : match_propose(&r->match, move, s);
}

static int ask_computer(referee *r, computer *player, step *s) {
    parlor_ranking ranking;
    parlor_question q = question_about(&r->match, r->terms->cancelled);
    q.effort = r->terms->effort;
    int status = computer_rank(player, &q, &ranking, &r->bout->reason);
    if (status >= 0 && atomic_load(q.cancelled))
        return PARLOR_ECANCELED;
    return status < 0 ? status : match_propose(&r->match, ranking.moves[0].move, s);
}

static void take(referee *r, step s) {
    parlor_error unused;
    match_apply(&r->match, &s, NULL, &unused);
    publish(r, s);
}

static int play_moves(referee *r) {
    bout *b = r->bout;
    step over = {.type = PARLOR_EVENT_OVER, .ending = BY_RULES, .seat = PARLOR_NOBODY};
    publish(r, (step){.type = PARLOR_EVENT_START});
    for (int seat; (seat = match_standing(&r->match).turn) >= 0; b->moves++) {
        if ((b->cut_short = b->moves == r->terms->most_moves))
            break;
        step s;
        computer *player = b->seats[seat]->computer;
        int status = player ? ask_computer(r, player, &s) : ask_bot(r, seat, &s);
        if (status == PARLOR_ECANCELED)
            return status;
        if (status < 0) {
            b->forfeited_by = seat;
            break;
        }
        take(r, s);
    }
    if (b->forfeited_by >= 0 && match_game(&r->match)->seats > 1)
        over = (step){
            .type = PARLOR_EVENT_OVER, .ending = FORFEITED, .seat = (int8_t)(1 - b->forfeited_by)};
    else if (b->forfeited_by >= 0 || b->cut_short)
        over.ending = ABANDONED;
    take(r, over);
    b->end = match_standing(&r->match);
    return 0;
}

static int seat_entrant(referee *r, int seat) {
    entrant *who = r->bout->seats[seat];
    PRINT(r->match.setup.players[seat], "%s", who->name);
    r->match.setup.bots[seat] = !who->computer;
    if (who->computer || atomic_load(&who->silences) >= STRIKES)
        return 0;
    r->own[seat] = (bot){.command = who->bot.command, .terms = who->bot.terms};
    r->bots[seat] = who->bot.terms.is_kept ? &who->bot : &r->own[seat];
    return bot_sit(r->bots[seat], match_game(&r->match), TABLE, seat, &r->bout->reason);
}

static void count_strike(atomic_int *running, bool is_one) {
    if (is_one)
        atomic_fetch_add(running, 1);
    else
        atomic_store(running, 0);
}

static void unseat_bot(referee *r, int seat) {
    entrant *who = r->bout->seats[seat];
    bot *b = r->bots[seat];
    bool lingers = atomic_load(&who->overstays) >= STRIKES;
    count_strike(&who->silences, b->is_late && !b->has_moved);
    count_strike(&who->overstays, !bot_rise(b, lingers ? &child_briefly : r->terms->cancelled));
    if (b->was_cut_off && !atomic_load(r->terms->cancelled))
        atomic_store(&who->was_cut_off, true);
}

int bout_play(const bout_terms *terms, bout *b) {
    referee r = {.terms = terms, .bout = b, .match = terms->opening};
    id_draw(r.match.setup.id);
    r.match.setup.seed = b->seed;
    r.match.setup.seed_known = true;
    b->forfeited_by = PARLOR_NOBODY;
    chance_settle(match_game(&r.match), &r.match.state, b->seed, 0);
    int status = 0;
    for (int seat = 0; status == 0 && seat < match_game(&r.match)->seats; seat++)
        status = seat_entrant(&r, seat);
    if (status == 0)
        status = play_moves(&r);
    for (int seat = 0; seat < PARLOR_MAX_SEATS; seat++)
        if (r.bots[seat])
            unseat_bot(&r, seat);
    match_free(&r.match);
    return status;
}
