#include "protocol/stated.h"

#include "kit/present/board.h"
#include "kit/rules/position.h"
#include "match/chance.h"
#include "protocol/decode.h"

#include <inttypes.h>
#include <string.h>

int stated_read(const json_t *event, const parlor_game *game, const parlor_view *size, stated *said,
                parlor_error *error) {
    said->board.rows = size->rows;
    said->board.columns = size->columns;
    said->extra = json_text_at(event, "extra");
    said->last = (uint16_t)(cell_parse(json_text_at(event, "last"), size->rows, size->columns) + 1);
    if (strlen(said->extra) >= PARLOR_EXTRA)
        return FAIL(error, "\"extra\" is longer than %d bytes", PARLOR_EXTRA - 1);
    if (decode_board(event, game, &said->board, error) < 0)
        return PARLOR_EFAIL;
    return decode_standing(event, game, &said->standing, error);
}

int stated_load(const parlor_plugin *game, game_state *state, progress *p, const stated *said,
                parlor_error *error) {
    game_state loaded = *state;
    if (game->game->load(&loaded, &said->board, &said->standing, error) < 0 ||
        (position_has_extra(game) && game->game->read_extra(&loaded, said->extra, error) < 0))
        return PARLOR_EFAIL;
    *state = loaded;
    p->last = said->last;
    return 0;
}

static const char *shown(const char *label) {
    return *label ? label : "empty";
}

int stated_check(const match *m, parlor_view *view, const stated *said, parlor_error *error) {
    match_view(m, view);
    int cell = view_difference(view, &said->board);
    if (cell >= 0) {
        char name[PARLOR_WORD];
        cell_name(cell, view->columns, name);
        return FAIL(error, "the board is wrong: %s is %s, but the rules give %s", name,
                    shown(said->board.cells[cell].label), shown(view->cells[cell].label));
    }
    char extra[PARLOR_EXTRA];
    position_write_extra(m->setup.game, &m->state, extra);
    if (position_has_extra(m->setup.game) && !str_equal(extra, said->extra))
        return FAIL(error, "\"extra\" is %s, but the rules give %s", shown(said->extra),
                    shown(extra));
    parlor_standing real = match_standing(m);
    if ((match_game(m)->flags & PARLOR_GAME_SCORED) && real.score != said->standing.score)
        return FAIL(error, "the score is %" PRId64 ", but the rules give %" PRId64,
                    said->standing.score, real.score);
    if (real.status != said->standing.status)
        return FAIL(error, "the status is %s, but the rules give %s",
                    status_names[said->standing.status], status_names[real.status]);
    return real.turn == said->standing.turn ? 0 : FAIL(error, "the turn is wrong");
}

static bool lists_cell(const json_t *cells, const char *name) {
    for (size_t i = 0; i < json_array_size(cells); i++)
        if (str_equal(json_string_value(json_array_get(cells, i)), name))
            return true;
    return false;
}

int stated_check_result(const match *m, const parlor_view *view, const json_t *event,
                        parlor_error *error) {
    if (!str_equal(json_text_at(event, "result"), result_name(m)))
        return FAIL(error, "the result is '%.40s', but the rules give %s",
                    json_text_at(event, "result"), result_name(m));
    const json_t *winner = json_object_get(event, "winner");
    if ((json_is_integer(winner) ? json_integer_value(winner) : PARLOR_NOBODY) !=
        match_standing(m).winner)
        return FAIL(error, "the winner is wrong");
    const json_t *cells = json_object_get(event, "line");
    size_t count = 0;
    bool listed = true;
    for (int i = 0; i < view->rows * view->columns; i++) {
        char name[PARLOR_WORD];
        if (!view->cells[i].winning)
            continue;
        cell_name(i, view->columns, name);
        listed &= lists_cell(cells, name);
        count++;
    }
    return listed && count == json_array_size(cells) ? 0 : FAIL(error, "the winning line is wrong");
}

/* Only the game knows what label a spawn gives. It is asked once the opening is complete, since it
 * need not have a view before that. */
static bool gives_label(const parlor_game *game, const game_state *state, parlor_spawn spawn,
                        const parlor_view *board) {
    if (spawn.cell >= board->rows * board->columns || !*board->cells[spawn.cell].label)
        return false;
    game_state trial = *state;
    game->place(&trial, spawn, NULL);
    chance_settle(game, &trial, 0, 0);
    parlor_view view;
    view_of(game, &trial, &view);
    return str_equal(view.cells[spawn.cell].label, board->cells[spawn.cell].label);
}

void stated_steer_opening(const parlor_game *game, game_state *state, const parlor_view *board) {
    for (uint64_t index = 0; game->standing(state).turn == PARLOR_CHANCE; index++) {
        parlor_spawn spawns[PARLOR_MAX_SPAWNS];
        size_t count = game->spawns(state, spawns), at = 0;
        while (at < count && !gives_label(game, state, spawns[at], board))
            at++;
        game->place(state, at < count ? spawns[at] : chance_pick(game, state, index), NULL);
    }
}
