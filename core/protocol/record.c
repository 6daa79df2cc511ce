#include "protocol/record.h"

#include "kit/base/days.h"
#include "kit/base/text.h"
#include "kit/present/terms.h"
#include "protocol/encode.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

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

#define ROW "%-14s  %-16s  %-9s  %7s  %6s  %-10s  "

void record_add_heading(buffer *out) {
    buffer_print(out, ROW "Players", "Id", "Begun", "Game", "Score", "Moves", "Result");
}

/* The players' names already tell who took which side against whom. */
static void add_unusual_options(buffer *line, catalog *plugins, const parlor_record *r) {
    parlor_error unused;
    const parlor_plugin *game = catalog_find(plugins, r->game, PARLOR_GAME, &unused);
    json_t *options = json_loads(r->options, 0, NULL), *value;
    const char *name;
    json_object_foreach (options, name, value) {
        const parlor_option *option = game ? option_find(game->options, name) : NULL;
        char text[sizeof((parlor_setting *)0)->value];
        json_option_text(value, text, sizeof text);
        bool is_seating = r->seats > 1 && (str_equal(name, "vs") || str_equal(name, "side"));
        if (!is_seating && !(option && str_equal(option->fallback, text)))
            buffer_print(line, ", %s=%s", name, text);
    }
    json_decref(options);
}

void record_add_line(buffer *out, catalog *plugins, const parlor_record *r) {
    char begun[32] = "", score[24] = "", moves[24];
    struct tm local;
    if (localtime_r(&(time_t){(time_t)(r->started / 1000)}, &local))
        strftime(begun, sizeof begun, "%Y-%m-%d %H:%M", &local);
    if (r->scored)
        PRINT(score, "%" PRId64, r->score);
    PRINT(moves, "%" PRIu64, r->moves);
    /* In a game for two, the result is that of the player who is named first. */
    const char *result = !*r->result ? "unfinished" : r->result;
    if (terms_share_seed(&r->terms) && r->hosted && str_equal(result, "abandoned"))
        result = "ended";
    if (r->seats > 1 && r->winner >= 0)
        result = r->winner == r->own_seat ? "won" : "lost";
    buffer line = {0};
    buffer_print(&line, ROW, r->id, begun, r->game, score, moves, result);
    for (int i = 0, seat = r->own_seat; i < r->seats; i++, seat = 1 - seat) {
        buffer_add(&line, i ? " against " : "");
        name_add_marked(&line, r->players[seat], r->bots[seat] ? MARK_BOT : MARK_NONE);
    }
    add_unusual_options(&line, plugins, r);
    buffer_print(&line, "%s%s%s%s%s%s%s", r->daily ? ", daily" : "", *r->terms.race ? ", race" : "",
                 r->terms.rated ? ", rated" : "", r->voided ? ", void" : "",
                 r->practice ? ", practice" : "",
                 r->hosted               ? ", hosted"
                 : r->joined             ? ", on a host"
                 : record_is_imported(r) ? ", imported"
                 : !r->firsthand         ? ", watched"
                                         : "",
                 r->log ? "" : ", no log");
    text_add_safely(out, buffer_text(&line), false);
    buffer_free(&line);
}
