#include "rules/encode.h"

#include "kit/board.h"

#include <inttypes.h>
#include <stdlib.h>

const char *const event_names[] = {"start", "move", "undo", "over", "state"};
const char *const status_names[] = {"playing", "won", "lost", "draw"};
const char *const reason_names[] = {[RESIGNED] = "resigned", [FORFEITED] = "forfeit"};

const char *result_name(const match *m) {
    return m->progress.ending == ABANDONED ? "abandoned" : status_names[match_standing(m).status];
}

static json_t *encode_cell(int cell, const parlor_view *view) {
    char name[PARLOR_WORD];
    cell_name(cell, view->columns, name);
    return json_string_nocheck(name);
}

/* A string, since JSON numbers lose digits past 2^53 in most readers. */
static void add_seed(json_t *event, uint64_t seed) {
    json_put(event, "seed", json_sprintf("%" PRIu64, seed));
}

static void add_setup(json_t *event, const match *m, bool with_seed) {
    const setup *s = &m->setup;
    const progress *p = &m->progress;
    json_put(event, "game", json_string(s->game->name));
    json_put(event, "options", json_from_options(s->options, s->option_count));
    if (with_seed && s->seed_known)
        add_seed(event, s->seed);
    json_t *players = json_array();
    for (int seat = 0; seat < match_game(m)->seats; seat++)
        json_array_append_new(players, json_string(s->players[seat]));
    json_put(event, "players", players);
    if (match_game(m)->seats > 1)
        json_put(event, "tally",
                 json_pack("{s[II] sI}", "wins", (json_int_t)p->wins[0], (json_int_t)p->wins[1],
                           "draws", (json_int_t)p->draws));
}

static void add_move(json_t *event, const match *m, const parlor_view *view, const step *s) {
    char name[PARLOR_WORD];
    match_game(m)->name_move(&m->state, s->move, name);
    json_put(event, "seat", json_integer(s->seat));
    json_put(event, "move", json_string(name));
    if (s->spawn.weight)
        json_put(event, "spawn",
                 json_pack("{so si}", "cell", encode_cell(s->spawn.cell, view), "value",
                           (int)s->spawn.value));
}

static void add_result(json_t *event, const match *m, const parlor_view *view) {
    json_put(event, "result", json_string(result_name(m)));
    if (reason_names[m->progress.ending])
        json_put(event, "reason", json_string(reason_names[m->progress.ending]));
    int winner = match_standing(m).winner;
    if (winner < 0)
        return;
    json_put(event, "winner", json_integer(winner));
    json_t *cells = json_array();
    for (int i = 0; i < view->rows * view->columns; i++)
        if (view->cells[i].winning)
            json_array_append_new(cells, encode_cell(i, view));
    json_put(event, "line", cells);
}

static void add_position(json_t *event, const match *m, const parlor_view *view) {
    uint32_t flags = match_game(m)->flags;
    json_t *board = json_array();
    const parlor_cell *cell = view->cells;
    for (int row = 0; row < view->rows; row++) {
        json_t *values = json_array();
        for (int column = 0; column < view->columns; column++, cell++)
            json_array_append_new(values, flags & PARLOR_GAME_NUMERIC
                                              ? json_integer(strtoll(cell->label, NULL, 10))
                                              : json_string(cell->label));
        json_array_append_new(board, values);
    }
    json_put(event, "board", board);
    parlor_standing standing = match_standing(m);
    if (flags & PARLOR_GAME_SCORED)
        json_put(event, "score", json_integer(standing.score));
    json_put(event, "status", json_string_nocheck(status_names[standing.status]));
    json_put(event, "turn", standing.turn < 0 ? json_null() : json_integer(standing.turn));
    if (m->progress.practice)
        json_put(event, "practice", json_true());
}

json_t *encode_step(const match *m, const parlor_view *view, const step *s, const char *table,
                    bool with_seed) {
    bool whole = s->type == PARLOR_EVENT_START || s->type == PARLOR_EVENT_STATE;
    json_t *event = json_object();
    json_put(event, "event", json_string_nocheck(event_names[s->type]));
    if (whole)
        json_put(event, "format", json_integer(LOG_FORMAT));
    json_put(event, "table", json_string(table));
    json_put(event, "seq", json_integer((json_int_t)s->seq));
    json_put(event, "time", json_integer(s->time));
    if (whole)
        add_setup(event, m, with_seed);
    if (s->type == PARLOR_EVENT_STATE)
        json_put(event, "ply", json_integer((json_int_t)m->progress.ply));
    if (s->type == PARLOR_EVENT_MOVE)
        add_move(event, m, view, s);
    if (m->progress.ending)
        add_result(event, m, view);
    if (s->reveals_seed)
        add_seed(event, s->seed);
    add_position(event, m, view);
    return event;
}

void encode_add_token_hashes(json_t *event, const setup *s) {
    json_put(event, "token_hashes", json_pack("[ss]", s->token_hashes[0], s->token_hashes[1]));
}
