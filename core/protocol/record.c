#include "protocol/record.h"

#include "kit/base/days.h"
#include "protocol/encode.h"

#include <string.h>

void record_write_options(const setup *s, char text[PARLOR_OPTIONS_TEXT]) {
    json_t *options = json_from_options(s->options, s->option_count);
    memset(text, 0, PARLOR_OPTIONS_TEXT);
    json_dumpb(options, text, PARLOR_OPTIONS_TEXT - 1, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(options);
}

void record_begin(parlor_record *r, const match *m, const step *s, const char *table) {
    const setup *chosen = &m->setup;
    *r = (parlor_record){.seats = match_game(m)->seats,
                         .own_seat = chosen->joined ? chosen->joined_seat : setup_own_seat(chosen),
                         .joined = chosen->joined,
                         .started = s->time,
                         .scored = match_game(m)->flags & PARLOR_GAME_SCORED,
                         .terms = chosen->terms,
                         .daily = chosen->terms.daily || chosen->seed == (uint64_t)day_of(s->time)};
    PRINT(r->id, "%s", chosen->id);
    PRINT(r->game, "%s", chosen->game->name);
    PRINT(r->table, "%s", table);
    memcpy(r->accounts, chosen->accounts, sizeof r->accounts);
    memcpy(r->bots, chosen->bots, sizeof r->bots);
    record_write_options(chosen, r->options);
    r->hosted = *chosen->token_hashes[0] || *chosen->token_hashes[1];
    r->firsthand = s->type == PARLOR_EVENT_START && chosen->seed_known && !chosen->joined &&
                   (r->hosted || str_equal(table, PARLOR_LOCAL_TABLE));
    record_step(r, m, s);
}

/* A computer or a bot has no tally, nor has someone who only shares the player's keyboard, nor a
 * guest who sits on both sides. */
static bool has_tally(const parlor_record *r, int seat) {
    if (r->bots[seat])
        return false;
    if (!r->hosted)
        return seat == r->own_seat;
    return *r->token_hashes[seat] &&
           !(*r->token_hashes[1 - seat] && str_equal(r->players[0], r->players[1]));
}

static void count(parlor_record *r, const parlor_standing *now, bool ends) {
    if (r->seats == 1 && r->scored && !r->bots[0])
        r->best = MAX(r->best, now->score);
    if (r->seats == 1 || !ends || (now->winner < 0 && now->status != PARLOR_DRAW))
        return;
    for (int seat = 0; seat < r->seats; seat++)
        if (has_tally(r, seat))
            r->outcomes[seat] = now->winner < 0       ? PARLOR_COUNTS_AS_DRAW
                                : now->winner == seat ? PARLOR_COUNTS_AS_WIN
                                                      : PARLOR_COUNTS_AS_LOSS;
}

static int64_t milestone_of(const match *m) {
    parlor_view view;
    match_view(m, &view);
    return view.milestone;
}

void record_step(parlor_record *r, const match *m, const step *s) {
    parlor_standing now = match_standing(m);
    bool over = m->progress.ending != NOT_OVER;
    r->result[0] = 0;
    if (over)
        PRINT(r->result, "%s", result_name(m));
    PRINT(r->reason, "%s", reason_name(m));
    memcpy(r->players, m->setup.players, sizeof r->players);
    memcpy(r->token_hashes, m->setup.token_hashes, sizeof r->token_hashes);
    r->updated = s->time;
    if (s->type != PARLOR_EVENT_STATE)
        r->moved_at = s->time;
    r->turn = MAX(now.turn, PARLOR_NOBODY);
    if (over)
        r->milestone = milestone_of(m);
    r->seq = s->seq;
    r->winner = over ? now.winner : PARLOR_NOBODY;
    r->score = now.score;
    r->moves = m->progress.ply;
    r->begun |= r->moves > 0;
    r->practice = m->progress.practice;
    r->continuable = r->firsthand && !over;
    if (!r->firsthand || r->practice)
        return;
    r->predates_ids = s->predates_ids;
    count(r, &now, s->type == PARLOR_EVENT_OVER);
}

void record_distrust(parlor_record *r) {
    r->firsthand = r->continuable = false;
}
