#include "match/match.h"

#include "kit/present/board.h"
#include "kit/present/details.h"
#include "match/chance.h"

#include <stdlib.h>
#include <string.h>

#define ILLEGAL(error, ...) (set_error(error, __VA_ARGS__), PARLOR_EILLEGAL)

void match_set(match *m, const setup *s, const progress *p, const void *state) {
    match_free(m);
    m->setup = *s;
    m->progress = *p;
    memmove(&m->state, state, match_game(m)->state_size);
}

void match_free(match *m) {
    free(m->history);
    m->history = NULL;
    m->history_capacity = m->history_first = m->history_count = 0;
}

void match_rename(match *m, int seat, const char *name) {
    if (str_equal(m->setup.players[seat], name))
        return;
    PRINT(m->setup.players[seat], "%s", name);
    m->setup.renamed = true;
}

bool match_same_position(const match *a, const match *b) {
    return a->setup.game == b->setup.game &&
           memcmp(a->state.bytes, b->state.bytes, match_game(a)->state_size) == 0;
}

static bool conceded(const match *m) {
    return m->progress.ending >= RESIGNED;
}

parlor_standing match_standing(const match *m) {
    parlor_standing standing = match_game(m)->standing(&m->state);
    if (m->progress.ending)
        standing.turn = PARLOR_NOBODY;
    if (conceded(m)) {
        standing.status = PARLOR_WON;
        standing.winner = m->progress.winner;
    }
    return standing;
}

void match_view(const match *m, parlor_view *view) {
    const parlor_game *game = match_game(m);
    view_of(game, &m->state, view);
    if (m->progress.ending == ABANDONED)
        PRINT(view->status, "Abandoned");
    if (m->progress.ending == TIME_IS_UP || m->progress.ending == RACE_DECIDED) {
        PRINT(view->status, m->progress.ending == TIME_IS_UP ? "Time is up" : "The race is over");
        PRINT(view->banner, "%s", view->status);
        view->mood = PARLOR_NEUTRAL;
    }
    if (conceded(m)) {
        PRINT(view->status, "%s wins", game->seat_names[m->progress.winner]);
        PRINT(view->banner, "%s wins: %s %s", game->seat_names[m->progress.winner],
              game->seat_names[1 - m->progress.winner],
              m->progress.ending == RESIGNED      ? "resigned"
              : m->progress.ending == OUT_OF_TIME ? "ran out of time"
              : m->progress.ending == FORFEITED && m->setup.bots[1 - m->progress.winner]
                  ? "forfeited"
                  : "did not come back");
        view->mood = PARLOR_NEUTRAL;
    }
}

int match_last_cell(const match *m, const parlor_view *view) {
    bool shows = view_takes_cells(view) && m->progress.last <= view->rows * view->columns;
    return shows ? m->progress.last - 1 : -1;
}

void match_details(const match *m, const parlor_view *view, parlor_details *details) {
    details_of(m->setup.game, &m->state, view, details);
    if (m->progress.ending) {
        memset(details->legal, 0, sizeof details->legal);
        details->named_count = 0;
    }
    details->last = match_last_cell(m, view);
}

static size_t history_stride(const match *m) {
    return match_game(m)->state_size + sizeof m->progress.last;
}

static unsigned char *history_at(const match *m, size_t index) {
    return m->history + (m->history_first + index) % UNDO_DEPTH * history_stride(m);
}

static void remember_state(match *m) {
    size_t size = match_game(m)->state_size;
    if (m->history_count == UNDO_DEPTH) {
        m->history_first++;
        m->history_count--;
    } else if (m->history_count == m->history_capacity) {
        m->history_capacity = MIN(m->history_capacity * 2 + 8, UNDO_DEPTH);
        m->history = mem_resize(m->history, m->history_capacity, history_stride(m));
    }
    unsigned char *entry = history_at(m, m->history_count++);
    memcpy(entry, &m->state, size);
    memcpy(entry + size, &m->progress.last, sizeof m->progress.last);
}

static void recall_state(match *m) {
    size_t size = match_game(m)->state_size;
    const unsigned char *entry = history_at(m, --m->history_count);
    memcpy(&m->state, entry, size);
    memcpy(&m->progress.last, entry + size, sizeof m->progress.last);
}

int match_earlier_turn(const match *m, size_t back) {
    game_state earlier;
    memcpy(&earlier, history_at(m, m->history_count - back), match_game(m)->state_size);
    return match_game(m)->standing(&earlier).turn;
}

bool match_all_have_moved(const match *m) {
    unsigned moved = 0, all = (1U << match_game(m)->seats) - 1;
    for (size_t back = 1; back <= m->history_count && moved != all; back++)
        moved |= 1U << match_earlier_turn(m, back);
    return moved == all;
}

/* In a quick game, nobody's time runs until both are known to be there. */
int match_ticking(const match *m) {
    const parlor_terms *terms = &m->setup.terms;
    bool runs = terms->days ||
                (terms->clock && (match_game(m)->seats == 1 || m->progress.moved == BOTH_SEATS));
    return runs ? MAX(match_standing(m).turn, PARLOR_NOBODY) : PARLOR_NOBODY;
}

static int propose(const match *m, parlor_move move, step *s, game_state *after) {
    const parlor_game *game = match_game(m);
    int turn = match_standing(m).turn;
    memcpy(after, &m->state, game->state_size);
    if (turn < 0 || game->play(after, move, NULL) < 0)
        return PARLOR_EILLEGAL;
    *s = (step){.type = PARLOR_EVENT_MOVE,
                .move = move,
                .seat = (int8_t)turn,
                .spawn = chance_settle(game, after, m->setup.seed, m->progress.ply + 1),
                .practice = m->progress.practice};
    return 0;
}

int match_propose(const match *m, parlor_move move, step *s) {
    game_state after;
    return propose(m, move, s, &after);
}

int match_foresee(const match *m, parlor_move move, step *s, match *after) {
    *after = (match){.setup = m->setup, .progress = m->progress};
    after->progress.ply++;
    return propose(m, move, s, &after->state);
}

/* A move may change other cells than its own, and several cells may mean it, as in a column. */
static int cell_by_labels(const parlor_view *was, const parlor_view *is, parlor_move move) {
    int meaning = -1, count = 0;
    for (int i = 0; i < was->rows * was->columns; i++) {
        if (was->cells[i].move != move)
            continue;
        if (!str_equal(was->cells[i].label, is->cells[i].label))
            return i;
        meaning = i;
        count++;
    }
    return count == 1 ? meaning : view_difference(was, is);
}

/* Where something appeared, or else arrived; or -1. A game without effects has its views compared.
 */
static int cell_played(const match *m, parlor_move move, const game_state *after,
                       const parlor_effects *effects) {
    for (size_t i = 0; i < effects->count; i++)
        if (effects->items[i].kind == PARLOR_APPEAR)
            return effects->items[i].to;
    if (effects->count)
        return effects->items[0].to;
    parlor_view was, is;
    view_of(match_game(m), &m->state, &was);
    view_of(match_game(m), after, &is);
    return cell_by_labels(&was, &is, move);
}

static int apply_move(match *m, const step *s, parlor_effects *effects, parlor_error *error) {
    const parlor_game *game = match_game(m);
    parlor_effects unshown;
    unshown.count = 0;
    effects = effects ? effects : &unshown;
    int turn = match_standing(m).turn;
    if (turn < 0)
        return ILLEGAL(error, "a move after the game has ended");
    if (turn != s->seat)
        return ILLEGAL(error, "seat %d moves, but it is seat %d's turn", s->seat, turn);
    game_state after;
    memcpy(&after, &m->state, game->state_size);
    if (game->play(&after, s->move, effects) < 0)
        return ILLEGAL(error, "the move is illegal in this position");
    int cell = cell_played(m, s->move, &after, effects);
    if (game->standing(&after).turn == PARLOR_CHANCE) {
        if (!s->spawn.weight)
            return ILLEGAL(error, "the move has no spawn");
        if (!chance_odds(game, &after, s->spawn).count)
            return ILLEGAL(error, "the spawn is impossible: wrong value, or the cell is taken");
        game->place(&after, s->spawn, effects);
    } else if (s->spawn.weight) {
        return ILLEGAL(error, "a spawn where the rules have none");
    }
    remember_state(m);
    memcpy(&m->state, &after, game->state_size);
    m->progress.last = (uint16_t)(cell + 1);
    m->progress.ply++;
    m->progress.clocks[turn] = s->clock;
    m->progress.moved |= 1U << turn;
    return 0;
}

/* As in the stored tallies, practice counts for nothing, and undo takes no result back. */
static void count_result(const match *m, progress *p) {
    parlor_standing standing = match_standing(m);
    if (p->practice || match_is_abandoned(m))
        return;
    if (standing.winner >= 0)
        p->wins[standing.winner]++;
    else if (standing.status == PARLOR_DRAW)
        p->draws++;
}

progress match_scoreboard(const match *m) {
    progress p = m->progress;
    if (!p.ending && match_standing(m).turn == PARLOR_NOBODY)
        count_result(m, &p);
    return p;
}

static int apply_undo(match *m, parlor_error *error) {
    if (!m->history_count || m->progress.ending > BY_RULES)
        return ILLEGAL(error, "there is no move to undo");
    recall_state(m);
    m->progress.ending = NOT_OVER;
    m->progress.ply--;
    return 0;
}

static int apply_over(match *m, const step *s, parlor_error *error) {
    bool decided = match_standing(m).turn == PARLOR_NOBODY;
    if (m->progress.ending)
        return ILLEGAL(error, "the game is already over");
    if (decided != (s->ending == BY_RULES))
        return ILLEGAL(error, decided ? "the result is wrong: the rules have decided the game"
                                      : "the result is wrong: the game can go on");
    if (match_ticking(m) >= 0)
        m->progress.clocks[match_ticking(m)] = s->clock;
    m->progress.ending = s->ending;
    m->progress.winner = (int)s->seat;
    m->progress.practice |= s->practice;
    count_result(m, &m->progress);
    if (s->reveals_seed) {
        m->setup.seed_known = true;
        m->setup.seed = s->seed;
    }
    return 0;
}

int match_apply(match *m, const step *s, parlor_effects *effects, parlor_error *error) {
    int status = s->type == PARLOR_EVENT_MOVE   ? apply_move(m, s, effects, error)
                 : s->type == PARLOR_EVENT_UNDO ? apply_undo(m, error)
                                                : apply_over(m, s, error);
    if (status == 0)
        m->progress.practice |= s->practice;
    return status;
}
