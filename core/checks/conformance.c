#include "checks/conformance.h"

#include "checks/crashes.h"
#include "checks/notation_check.h"
#include "checks/opponents_check.h"
#include "checks/regions_check.h"
#include "kit/base/text.h"
#include "kit/present/details.h"
#include "protocol/follow.h"

#include <inttypes.h>
#include <string.h>

enum {
    PLAYOUTS = 12,
    LONGEST_PLAYOUT = 200,
    MOST_OPENING_SPAWNS = PARLOR_MAX_CELLS,
    EVENTS_PER_QUESTION = 16, /* to the game's own opponents, which take time */
};

typedef struct playout {
    const parlor_game *game;
    match match;
    parlor_view view;
    parlor_details opening;
    computers *players;
    uint64_t seq;
    follower reader; /* reads the playout back, as `verify` would */
    word_filter *is_taken;
    buffer moves;
    char trying[32]; /* the move that `play` has been given, for if it never returns */
    conformance *tried;
} playout;

/* A picture, and anyone who only hears the board, has nothing but the label to go by. */
static int check_owners(const parlor_view *view, parlor_error *error) {
    for (int i = 0; i < view->rows * view->columns; i++) {
        const parlor_cell *cell = &view->cells[i], *first = view->cells;
        if (!*cell->label)
            continue;
        while (!str_equal(first->label, cell->label))
            first++;
        if (first->style != cell->style ||
            (cell->style == PARLOR_PIECE && first->shade != cell->shade))
            return FAIL(error,
                        "cells %td and %d are both labelled '%s', but a piece's label must belong "
                        "to one seat, and to no tile",
                        first - view->cells, i, cell->label);
    }
    return 0;
}

static int check_view(const playout *p, parlor_error *error) {
    const parlor_view *view = &p->view;
    if (view->rows < 1 || view->rows > PARLOR_MAX_SIDE || view->columns < 1 ||
        view->columns > PARLOR_MAX_SIDE)
        return FAIL(error, "a view must have 1 to %d rows and columns", PARLOR_MAX_SIDE);
    if (!*view->status || !text_is_printable(view->status, sizeof view->status) ||
        !text_is_printable(view->banner, sizeof view->banner) ||
        view->counter_count > PARLOR_MAX_COUNTERS)
        return FAIL(error, "a view needs a status; it and the banner must be printable ASCII");
    for (int i = 0; i < view->rows * view->columns; i++) {
        const parlor_cell *cell = &view->cells[i];
        if (!text_is_printable(cell->label, sizeof cell->label) || cell->style > PARLOR_PIECE ||
            (cell->style == PARLOR_EMPTY) != !*cell->label)
            return FAIL(error, "cell %d needs a printable label and a style, or neither", i);
        if (cell->style == PARLOR_PIECE && cell->shade >= p->game->seats)
            return FAIL(error, "the shade of the piece on cell %d is not a seat", i);
    }
    return check_owners(view, error);
}

static int check_standing(const playout *p, size_t legal_count, parlor_error *error) {
    parlor_standing s = p->game->standing(&p->match.state);
    if (s.turn < PARLOR_NOBODY || s.turn >= p->game->seats || s.status > PARLOR_DRAW || s.score < 0)
        return FAIL(error, "the standing has an impossible turn, status or score");
    if ((s.turn >= 0) != (legal_count > 0))
        return FAIL(error, "there must be legal moves exactly while a seat is to move");
    if (s.turn == PARLOR_NOBODY && s.status == PARLOR_PLAYING)
        return FAIL(error, "a game that has ended must be won, lost or drawn");
    if ((p->game->seats > 1 && s.status == PARLOR_WON) != (s.winner >= 0) ||
        s.winner >= p->game->seats)
        return FAIL(error, "there must be a winner exactly when a game for two is won");
    return 0;
}

static bool is_offered(const parlor_view *view, parlor_move move) {
    for (size_t i = 0; i < COUNT_OF(view->directions); i++)
        if (view->directions[i] == move)
            return true;
    for (int i = 0; i < view->rows * view->columns; i++)
        if (view->cells[i].move == move)
            return true;
    return false;
}

static int try_move(playout *p, game_state *state, parlor_move move, const char *name,
                    parlor_effects *effects) {
    if (name)
        PRINT(p->trying, "%s", name);
    else
        PRINT(p->trying, "the illegal move %d", move);
    int status = p->game->play(state, move, effects);
    p->trying[0] = '\0';
    return status;
}

static int check_legal_move(playout *p, parlor_move move, parlor_error *error) {
    const parlor_game *game = p->game;
    char name[PARLOR_WORD];
    char later[PARLOR_WORD];
    game->name_move(&p->match.state, move, name);
    if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")] ||
        game->parse_move(&p->match.state, name) != move)
        return FAIL(error, "move %d needs a lower-case name that parse_move reads back", move);
    if (p->is_taken(name))
        return FAIL(error, "the move %s has the name of a command", name);
    if (!is_offered(&p->view, move))
        return FAIL(error, "no cell or direction of the view means the legal move %s", name);

    game_state plain = p->match.state;
    game_state shown = p->match.state;
    parlor_effects effects = {0};
    if (try_move(p, &plain, move, name, NULL) < 0 || try_move(p, &shown, move, name, &effects) < 0)
        return FAIL(error, "play refuses the legal move %s", name);
    if (memcmp(plain.bytes, shown.bytes, sizeof plain.bytes) != 0)
        return FAIL(error, "playing %s twice gives two different states", name);
    if (memcmp(plain.bytes + game->state_size, p->match.state.bytes + game->state_size,
               sizeof plain.bytes - game->state_size) != 0)
        return FAIL(error, "playing %s writes past state_size", name);
    game->name_move(&plain, move, later);
    if (!str_equal(name, later))
        return FAIL(error, "the move %s has another name once it is made", name);
    for (size_t i = 0; i < effects.count; i++)
        if (MAX(effects.items[i].from, effects.items[i].to) >= p->view.rows * p->view.columns)
            return FAIL(error, "an effect of %s lies outside the board", name);
    return 0;
}

static int check_illegal_moves(playout *p, const parlor_move *legal, size_t count,
                               parlor_error *error) {
    int highest = p->view.rows * p->view.columns + 4;
    for (int move = PARLOR_NO_MOVE; move <= highest; move++) {
        bool listed = false;
        for (size_t i = 0; i < count; i++)
            listed |= legal[i] == move;
        game_state trial = p->match.state;
        if (!listed && (try_move(p, &trial, (parlor_move)move, NULL, NULL) != PARLOR_EILLEGAL ||
                        memcmp(trial.bytes, p->match.state.bytes, sizeof trial.bytes) != 0))
            return FAIL(error, "move %d is not legal, so play must refuse it and change nothing",
                        move);
    }
    return p->game->parse_move(&p->match.state, "no-such-move") == PARLOR_NO_MOVE
               ? 0
               : FAIL(error, "parse_move accepts nonsense");
}

static int read_back(playout *p, follower *reader, step s, parlor_error *error) {
    s.seq = p->seq;
    buffer text = {0};
    encode_step(&text, &p->match, &p->view, &s, "check", WITH_SEED);
    json_t *event = json_loads(buffer_text(&text), 0, NULL);
    buffer_free(&text);
    int status = follow_event(reader, event, error);
    json_decref(event);
    return status < 0
               ? FAIL(error, "its '%s' does not read back: %s", event_names[s.type], error->message)
               : 0;
}

static bool same_regions(const match *a, const match *b) {
    parlor_region these[PARLOR_MAX_REGIONS], those[PARLOR_MAX_REGIONS];
    size_t count = regions_of(a->setup.game, &a->state, these);
    return count == regions_of(b->setup.game, &b->state, those) &&
           memcmp(these, those, count * sizeof *these) == 0;
}

/* As a watcher who joins now would see it. */
static int check_loading(playout *p, const parlor_move *legal, size_t count, parlor_error *error) {
    follower late = {.plugins = p->reader.plugins};
    int status = read_back(p, &late, (step){.type = PARLOR_EVENT_STATE}, error);
    parlor_move loaded[PARLOR_MAX_MOVES];
    if (status == 0 && (p->game->moves(&late.match.state, loaded) != count ||
                        memcmp(loaded, legal, count * sizeof *legal) != 0))
        status = FAIL(error, "a loaded position has other legal moves than the played one; "
                             "what its labels do not show belongs in write_extra");
    if (status == 0 && !same_regions(&late.match, &p->match))
        status = FAIL(error, "a loaded position has other regions than the played one");
    follower_free(&late);
    return status;
}

static int check_position(playout *p, step s, parlor_move *legal, size_t *count,
                          parlor_error *error) {
    match_view(&p->match, &p->view);
    *count = p->game->moves(&p->match.state, legal);
    p->seq++;
    if (check_view(p, error) < 0 || check_standing(p, *count, error) < 0)
        return PARLOR_EFAIL;
    for (size_t i = 0; i < *count; i++)
        if (check_legal_move(p, legal[i], error) < 0)
            return PARLOR_EFAIL;
    if (s.type == PARLOR_EVENT_START)
        match_details(&p->match, &p->view, &p->opening);
    if (check_illegal_moves(p, legal, *count, error) < 0 ||
        regions_check(&p->match, &p->view, &p->opening, error) < 0 ||
        read_back(p, &p->reader, s, error) < 0)
        return PARLOR_EFAIL;
    if (*count && (p->seq + p->match.setup.seed) % EVENTS_PER_QUESTION == 0 &&
        opponents_check(p->players, &p->match, error) < 0)
        return PARLOR_EFAIL;
    return check_loading(p, legal, *count, error) < 0 ? PARLOR_EFAIL
                                                      : notation_check(&p->match, &p->view, error);
}

/* On a copy, since the host relies on chance having something to do and coming to an end. */
static int check_chance(const parlor_game *game, game_state state, int most, parlor_error *error) {
    for (int i = 0; game->standing(&state).turn == PARLOR_CHANCE; i++) {
        parlor_spawn spawns[PARLOR_MAX_SPAWNS];
        size_t count = game->spawns ? game->spawns(&state, spawns) : 0;
        if (!count || i == most)
            return FAIL(error, "chance must have outcomes, and act only once after a move");
        for (size_t k = 0; k < count; k++)
            if (!spawns[k].weight || spawns[k].value < 0)
                return FAIL(error, "a spawn needs a weight, and a value of 0 or more");
        game->place(&state, spawns[count - 1], NULL);
    }
    return 0;
}

static int make_move(playout *p, parlor_move move, step *s, parlor_error *error) {
    char name[PARLOR_WORD];
    p->game->name_move(&p->match.state, move, name);
    buffer_join(&p->moves, " ", name);
    game_state after = p->match.state;
    p->game->play(&after, move, NULL);
    if (check_chance(p->game, after, 1, error) < 0)
        return PARLOR_EFAIL;
    match_propose(&p->match, move, s);
    return match_apply(&p->match, s, NULL, error);
}

static int play_out(void *user, parlor_error *error) {
    playout *p = user;
    uint64_t seed = p->match.setup.seed;
    if (check_chance(p->game, p->match.state, MOST_OPENING_SPAWNS, error) < 0)
        return PARLOR_EFAIL;
    chance_settle(p->game, &p->match.state, seed, 0);
    step s = {.type = PARLOR_EVENT_START};
    for (uint64_t ply = 1; ply <= LONGEST_PLAYOUT; ply++, p->tried->positions++) {
        parlor_move legal[PARLOR_MAX_MOVES];
        size_t count;
        if (check_position(p, s, legal, &count, error) < 0)
            return PARLOR_EFAIL;
        if (p->match.progress.ending)
            break;
        s = (step){.type = PARLOR_EVENT_OVER, .ending = BY_RULES};
        if ((count ? make_move(p, legal[split_mix(~seed, ply) % count], &s, error)
                   : match_apply(&p->match, &s, NULL, error)) < 0)
            return PARLOR_EFAIL;
    }
    return 0;
}

static const char *one_option(const void *user, const char *name) {
    const parlor_setting *only = user;
    return str_equal(only->name, name) ? only->value : NULL;
}

static int check_variant(computers *players, const parlor_plugin *game, word_filter *is_taken,
                         const parlor_setting *option, conformance *tried, parlor_error *error) {
    int status = 0;
    for (int i = 0; i < PLAYOUTS && status >= 0; i++) {
        playout p = {.game = game->game,
                     .players = players,
                     .reader = {.plugins = players->plugins},
                     .is_taken = is_taken,
                     .tried = tried};
        setup *s = &p.match.setup;
        status = setup_choose(s, game, one_option, option, &p.match.state, error);
        s->seed_known = true;
        s->seed = ++tried->games;
        PRINT(s->players[0], "first");
        PRINT(s->players[1], "second");
        if (status >= 0)
            status = catching_crashes(play_out, &p, error);
        if (*p.trying)
            set_error(error, "%s, while playing %s", error->message, p.trying);
        if (status < 0)
            set_error(error, "%s (with seed=%" PRIu64 "%s%s%s%s, after: %s)", error->message,
                      s->seed, *option->name ? " " : "", option->name, *option->name ? "=" : "",
                      option->value, p.moves.length ? buffer_text(&p.moves) : "no move");
        match_free(&p.match);
        follower_free(&p.reader);
        buffer_free(&p.moves);
    }
    return status < 0 ? PARLOR_EFAIL : 0;
}

int conformance_check(computers *players, const parlor_plugin *game, word_filter *is_taken,
                      conformance *tried, parlor_error *error) {
    *tried = (conformance){0};
    parlor_setting variant = {0};
    if (notation_check_offer(game, error) < 0 || opponents_check_offer(players, game, error) < 0)
        return PARLOR_EFAIL;
    int status = check_variant(players, game, is_taken, &variant, tried, error);
    for (const parlor_option *option = game->options; option && option->name; option++) {
        PRINT(variant.name, "%s", option->name);
        const char *choices = option->choices;
        while (status == 0 && choice_next(&choices, variant.value, sizeof variant.value))
            status = check_variant(players, game, is_taken, &variant, tried, error);
    }
    return status;
}
