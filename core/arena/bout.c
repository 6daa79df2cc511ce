#include "arena/bout.h"

#include "arena/bot.h"
#include "kit/base/text.h"
#include "match/chance.h"
#include "match/id.h"
#include "protocol/encode.h"

#include <parlor/service.h>

#define TABLE "arena"

typedef struct referee {
    const bout_terms *terms;
    bout *bout;
    match match;
    parlor_view view;
    uint64_t seq;
    bot bots[PARLOR_MAX_SEATS];
} referee;

/* Never with the seed, not even in `over`: the next game's follows from it. */
static void tell_bot(referee *r, int seat, const step *s) {
    buffer text = {0};
    encode_step(&text, &r->match, &r->view, s, TABLE, WITHOUT_SEED);
    json_t *event = json_loads(buffer_text(&text), 0, NULL);
    buffer_free(&text);
    if (match_standing(&r->match).turn == seat)
        json_put(event, "legal", encode_legal(&r->match));
    bot_tell(&r->bots[seat], event);
}

static void publish(referee *r, step s) {
    bout *b = r->bout;
    s.seq = ++r->seq;
    s.time = unix_milliseconds();
    match_view(&r->match, &r->view);
    int64_t highest = b->milestone_count ? b->milestones[b->milestone_count - 1] : 0;
    if (r->view.milestone > highest && b->milestone_count < MOST_MILESTONES)
        b->milestones[b->milestone_count++] = r->view.milestone;
    if (b->log)
        encode_step(b->log, &r->match, &r->view, &s, TABLE, WITH_SEED);
    for (int seat = 0; seat < PARLOR_MAX_SEATS; seat++)
        if (r->bots[seat].pid)
            tell_bot(r, seat, &s);
}

/* Returns false if the word is no question. */
static bool answer_question(referee *r, int seat, const char *word) {
    if (str_equal(word, "legal"))
        bot_tell(&r->bots[seat],
                 json_pack("{ss so}", "event", "legal", "moves", encode_legal(&r->match)));
    else if (str_equal(word, "state"))
        tell_bot(r, seat,
                 &(step){.type = PARLOR_EVENT_STATE, .seq = r->seq, .time = unix_milliseconds()});
    return str_equal(word, "legal") || str_equal(word, "state");
}

static int ask_bot(referee *r, int seat, step *s) {
    parlor_error *reason = &r->bout->reason;
    uint64_t deadline = uv_hrtime() + (uint64_t)(r->terms->seconds_a_move * 1e9);
    char text[PARLOR_MAX_COMMAND + 2];
    char *word;
    do {
        line next;
        int status = bot_listen(&r->bots[seat], deadline, r->terms->cancelled, &next, reason);
        if (status < 0)
            return status;
        PRINT(text, "%.*s", (int)next.length, next.text);
        word = text_trim(text);
        text_lower(word);
    } while (answer_question(r, seat, word));
    parlor_move move = match_game(&r->match)->parse_move(&r->match.state, word);
    if (move == PARLOR_NO_MOVE || match_propose(&r->match, move, s) < 0)
        return FAIL(reason, "it made the illegal move '%.40s'", word);
    return 0;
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

static int seat_contestant(referee *r, int seat) {
    const contestant *who = r->bout->seats[seat];
    PRINT(r->match.setup.players[seat], "%s", who->name);
    if (who->computer)
        return 0;
    int status = bot_start(&r->bots[seat], who->command, &r->bout->reason);
    if (status == 0 && match_game(&r->match)->seats > 1)
        bot_tell(&r->bots[seat],
                 json_pack("{ss ss si}", "event", "seat", "table", TABLE, "seat", seat));
    return status;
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
        status = seat_contestant(&r, seat);
    if (status == 0)
        status = play_moves(&r);
    for (int seat = 0; seat < PARLOR_MAX_SEATS; seat++)
        bot_end(&r.bots[seat]);
    match_free(&r.match);
    return status;
}
