/* Events are written straight into text: building a tree for Jansson to print took most of the time
 * of a move. Jansson still quotes every string that needs more than its quotation marks. */
#include "protocol/encode.h"

#include "kit/disk/logs.h"
#include "kit/present/board.h"
#include "kit/present/terms.h"
#include "kit/rules/position.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *const event_names[] = {"start", "move", "undo", "over", "state"};
const char *const status_names[] = {"playing", "won", "lost", "draw"};

const char *result_name(const match *m) {
    return match_is_abandoned(m) ? "abandoned" : status_names[match_standing(m).status];
}

const char *reason_name(const match *m) {
    return m->progress.ending < RESIGNED    ? ""
           : m->progress.ending == RESIGNED ? "resigned"
                                            : "forfeit";
}

static const char *cause_name(const match *m) {
    ending how = m->progress.ending;
    return how == RACE_DECIDED ? "race" : how == TIME_IS_UP || how >= OUT_OF_TIME ? "time" : "";
}

json_t *encode_legal(const match *m) {
    parlor_move moves[PARLOR_MAX_MOVES];
    size_t count = m->progress.ending ? 0 : match_game(m)->moves(&m->state, moves);
    json_t *names = json_array();
    for (size_t i = 0; i < count; i++) {
        char name[PARLOR_WORD];
        match_game(m)->name_move(&m->state, moves[i], name);
        json_array_append_new(names, json_string(name));
    }
    return names;
}

/* Begins an element of the innermost array or object. */
static buffer *item(buffer *out) {
    if (!strchr("[{", buffer_text(out)[out->length - 1]))
        buffer_add(out, ",");
    return out;
}

static buffer *key(buffer *out, const char *name) {
    json_add_text(item(out), name);
    buffer_add(out, ":");
    return out;
}

static void add_cell(buffer *out, int cell, const parlor_view *view) {
    char name[PARLOR_WORD];
    cell_name(cell, view->columns, name);
    json_add_text(out, name);
}

/* A string, since JSON numbers lose digits past 2^53 in most readers. */
static void add_seed(buffer *out, uint64_t seed) {
    buffer_print(key(out, "seed"), "\"%" PRIu64 "\"", seed);
}

static void add_setup(buffer *out, const match *m, secrecy shown) {
    const setup *s = &m->setup;
    const progress *p = &m->progress;
    json_add_text(key(out, "game"), s->game->name);
    json_add(key(out, "options"), json_from_options(s->options, s->option_count), 0);
    if (shown != WITHOUT_SEED && s->seed_known)
        add_seed(out, s->seed);
    buffer_add(key(out, "players"), "[");
    for (int seat = 0; seat < match_game(m)->seats; seat++)
        json_add_text(item(out), s->players[seat]);
    buffer_add(out, "]");
    if (s->marks_guests)
        json_add(key(out, "guests"), seats_as_json(s->guests, match_game(m)->seats), 0);
    if (s->bots[0] || s->bots[1])
        json_add(key(out, "bots"), seats_as_json(s->bots, match_game(m)->seats), 0);
    json_t *terms = terms_as_json(&s->terms);
    if (terms)
        json_add(key(out, "terms"), terms, 0);
    if (s->joined && shown == WITH_SEED_AND_SEATS)
        json_add_number(key(out, "joined"), s->joined_seat);
    if (match_game(m)->seats > 1)
        json_add(key(out, "tally"),
                 json_pack("{s[II] sI}", "wins", (json_int_t)p->wins[0], (json_int_t)p->wins[1],
                           "draws", (json_int_t)p->draws),
                 0);
}

static void add_move(buffer *out, const match *m, const parlor_view *view, const step *s) {
    char name[PARLOR_WORD];
    match_game(m)->name_move(&m->state, s->move, name);
    json_add_number(key(out, "seat"), s->seat);
    json_add_text(key(out, "move"), name);
    if (!s->spawn.weight)
        return;
    buffer_add(key(out, "spawn"), "{");
    add_cell(key(out, "cell"), s->spawn.cell, view);
    json_add_number(key(out, "value"), (int)s->spawn.value);
    buffer_add(out, "}");
}

static void add_result(buffer *out, const match *m, const parlor_view *view) {
    json_add_text(key(out, "result"), result_name(m));
    ending how = m->progress.ending;
    if (how >= RESIGNED)
        json_add_text(key(out, "reason"), reason_name(m));
    if (*cause_name(m))
        json_add_text(key(out, "cause"), cause_name(m));
    if (how == STAYED_AWAY)
        buffer_add(key(out, "away"), "true");
    int winner = match_standing(m).winner;
    if (winner < 0)
        return;
    json_add_number(key(out, "winner"), winner);
    buffer_add(key(out, "line"), "[");
    for (int i = 0; i < view->rows * view->columns; i++)
        if (view->cells[i].winning)
            add_cell(item(out), i, view);
    buffer_add(out, "]");
}

static void add_board(buffer *out, const parlor_view *view, bool numeric) {
    const parlor_cell *cell = view->cells;
    buffer_add(out, "[");
    for (int row = 0; row < view->rows; row++) {
        buffer_add(item(out), "[");
        for (int column = 0; column < view->columns; column++, cell++)
            if (numeric)
                json_add_number(item(out), strtoll(cell->label, NULL, 10));
            else
                json_add_text(item(out), cell->label);
        buffer_add(out, "]");
    }
    buffer_add(out, "]");
}

static void add_position(buffer *out, const match *m, const parlor_view *view) {
    uint32_t flags = match_game(m)->flags;
    add_board(key(out, "board"), view, flags & PARLOR_GAME_NUMERIC);
    char extra[PARLOR_EXTRA];
    position_write_extra(m->setup.game, &m->state, extra);
    if (*extra)
        json_add_text(key(out, "extra"), extra);
    parlor_standing standing = match_standing(m);
    if (flags & PARLOR_GAME_SCORED)
        json_add_number(key(out, "score"), standing.score);
    json_add_text(key(out, "status"), status_names[standing.status]);
    if (standing.turn < 0)
        buffer_add(key(out, "turn"), "null");
    else
        json_add_number(key(out, "turn"), standing.turn);
    if (m->progress.practice)
        buffer_add(key(out, "practice"), "true");
}

/* Between steps a clock runs on, so a `state` brings its own reading. */
static void add_clocks(buffer *out, const match *m, const step *s) {
    int ticking = match_ticking(m);
    buffer_add(key(out, "clocks"), "[");
    for (int seat = 0; seat < match_game(m)->seats; seat++)
        json_add_number(item(out), seat == ticking && s->type == PARLOR_EVENT_STATE && s->clock
                                       ? s->clock
                                       : m->progress.clocks[seat]);
    buffer_add(out, "]");
    if (ticking >= 0)
        json_add_number(key(out, "ticking"), ticking);
}

static void add_holders(buffer *out, const setup *s) {
    json_add(key(out, "token_hashes"), json_pack("[ss]", s->token_hashes[0], s->token_hashes[1]),
             0);
    if (*s->accounts[0] || *s->accounts[1])
        json_add(key(out, "accounts"), json_pack("[ss]", s->accounts[0], s->accounts[1]), 0);
}

void encode_step(buffer *out, const match *m, const parlor_view *view, const step *s,
                 const char *table, secrecy shown) {
    bool whole = s->type == PARLOR_EVENT_START || s->type == PARLOR_EVENT_STATE;
    buffer_add(out, "{");
    json_add_text(key(out, "event"), event_names[s->type]);
    if (whole)
        json_add_number(key(out, "format"), LOG_FORMAT);
    json_add_text(key(out, "table"), table);
    json_add_number(key(out, "seq"), (int64_t)s->seq);
    json_add_number(key(out, "time"), s->time);
    if ((whole || s->type == PARLOR_EVENT_OVER) && *m->setup.id && !s->predates_ids)
        json_add_text(key(out, "id"), m->setup.id);
    if (whole)
        add_setup(out, m, shown);
    if (!m->progress.ply_unknown && (s->type == PARLOR_EVENT_STATE || !s->predates_ids))
        json_add_number(key(out, "ply"), (int64_t)m->progress.ply);
    if (s->type == PARLOR_EVENT_MOVE)
        add_move(out, m, view, s);
    if ((s->type == PARLOR_EVENT_STATE || s->type == PARLOR_EVENT_UNDO) && !s->predates_ids &&
        match_last_cell(m, view) >= 0)
        add_cell(key(out, "last"), match_last_cell(m, view), view);
    if (m->progress.ending)
        add_result(out, m, view);
    if (s->reveals_seed)
        add_seed(out, s->seed);
    add_position(out, m, view);
    if (terms_have_clocks(&m->setup.terms))
        add_clocks(out, m, s);
    if (shown == WITH_SEED_AND_SEATS && !m->setup.joined)
        add_holders(out, &m->setup);
    buffer_add(out, "}\n");
}
