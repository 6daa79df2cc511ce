#include "protocol/follow.h"

#include "kit/base/text.h"
#include "kit/disk/logs.h"
#include "kit/present/board.h"
#include "kit/present/terms.h"
#include "kit/rules/position.h"
#include "match/id.h"

#include <inttypes.h>
#include <string.h>

/* The position that an event says it leads to. */
typedef struct claim {
    parlor_view board;
    parlor_standing standing;
    const char *extra; /* the event's own */
    uint16_t last;     /* as in a match's progress */
} claim;

static int read_claim(const json_t *event, const parlor_game *game, const parlor_view *size,
                      claim *c, parlor_error *error) {
    c->board.rows = size->rows;
    c->board.columns = size->columns;
    c->extra = json_text_at(event, "extra");
    c->last = (uint16_t)(cell_parse(json_text_at(event, "last"), size->rows, size->columns) + 1);
    if (strlen(c->extra) >= PARLOR_EXTRA)
        return FAIL(error, "\"extra\" is longer than %d bytes", PARLOR_EXTRA - 1);
    if (decode_board(event, game, &c->board, error) < 0)
        return PARLOR_EFAIL;
    return decode_standing(event, game, &c->standing, error);
}

static int load_claim(const parlor_plugin *game, game_state *state, progress *p, const claim *c,
                      parlor_error *error) {
    game_state loaded = *state;
    if (game->game->load(&loaded, &c->board, &c->standing, error) < 0 ||
        (position_has_extra(game) && game->game->read_extra(&loaded, c->extra, error) < 0))
        return PARLOR_EFAIL;
    *state = loaded;
    p->last = c->last;
    return 0;
}

static const char *shown(const char *label) {
    return *label ? label : "empty";
}

static int check_claim(follower *f, const claim *c, parlor_error *error) {
    match_view(&f->match, &f->view);
    int cell = view_difference(&f->view, &c->board);
    if (cell >= 0) {
        char name[PARLOR_WORD];
        cell_name(cell, f->view.columns, name);
        return FAIL(error, "the board is wrong: %s is %s, but the rules give %s", name,
                    shown(c->board.cells[cell].label), shown(f->view.cells[cell].label));
    }
    char extra[PARLOR_EXTRA];
    position_write_extra(f->match.setup.game, &f->match.state, extra);
    if (position_has_extra(f->match.setup.game) && !str_equal(extra, c->extra))
        return FAIL(error, "\"extra\" is %s, but the rules give %s", shown(c->extra), shown(extra));
    parlor_standing real = match_standing(&f->match);
    if ((match_game(&f->match)->flags & PARLOR_GAME_SCORED) && real.score != c->standing.score)
        return FAIL(error, "the score is %" PRId64 ", but the rules give %" PRId64,
                    c->standing.score, real.score);
    if (real.status != c->standing.status)
        return FAIL(error, "the status is %s, but the rules give %s",
                    status_names[c->standing.status], status_names[real.status]);
    return real.turn == c->standing.turn ? 0 : FAIL(error, "the turn is wrong");
}

static bool lists_cell(const json_t *cells, const char *name) {
    for (size_t i = 0; i < json_array_size(cells); i++)
        if (str_equal(json_string_value(json_array_get(cells, i)), name))
            return true;
    return false;
}

static int check_result(const follower *f, const json_t *event, parlor_error *error) {
    if (!str_equal(json_text_at(event, "result"), result_name(&f->match)))
        return FAIL(error, "the result is '%.40s', but the rules give %s",
                    json_text_at(event, "result"), result_name(&f->match));
    const json_t *winner = json_object_get(event, "winner");
    if ((json_is_integer(winner) ? json_integer_value(winner) : PARLOR_NOBODY) !=
        match_standing(&f->match).winner)
        return FAIL(error, "the winner is wrong");
    const json_t *cells = json_object_get(event, "line");
    size_t count = 0;
    bool listed = true;
    for (int i = 0; i < f->view.rows * f->view.columns; i++) {
        char name[PARLOR_WORD];
        if (!f->view.cells[i].winning)
            continue;
        cell_name(i, f->view.columns, name);
        listed &= lists_cell(cells, name);
        count++;
    }
    return listed && count == json_array_size(cells) ? 0 : FAIL(error, "the winning line is wrong");
}

/* Lets chance put down what the claimed board shows, as far as the rules allow. */
static void steer_opening(const parlor_game *game, void *state, const parlor_view *board) {
    for (uint64_t index = 0; game->standing(state).turn == PARLOR_CHANCE; index++) {
        parlor_spawn spawns[PARLOR_MAX_SPAWNS];
        size_t count = game->spawns(state, spawns);
        parlor_spawn chosen = chance_pick(game, state, index);
        for (size_t i = 0; i < count; i++) {
            char label[PARLOR_WORD];
            PRINT(label, "%d", (int)spawns[i].value);
            if (str_equal(board->cells[spawns[i].cell].label, label))
                chosen = spawns[i];
        }
        game->place(state, chosen, NULL);
    }
}

static bool repeats(const follower *f, const step *s, const char *table, const setup *next) {
    return s->type == PARLOR_EVENT_STATE && f->match.setup.game == next->game &&
           s->seq == f->step.seq && str_equal(table, f->table) &&
           setup_same_options(&f->match.setup, next) &&
           (!*next->id || !*f->match.setup.id || str_equal(next->id, f->match.setup.id)) &&
           (!next->seed_known || !f->match.setup.seed_known || next->seed == f->match.setup.seed);
}

static int check_seq(const follower *f, const step *s, parlor_error *error) {
    if (s->seq == f->step.seq + 1)
        return 0;
    return FAIL(error, "seq is %" PRIu64 " where %" PRIu64 " is due: a line is missing or repeated",
                s->seq, f->step.seq + 1);
}

static void take_new_tokens(setup *s, const setup *next) {
    for (int seat = 0; seat < PARLOR_MAX_SEATS; seat++)
        if (*s->token_hashes[seat] && *next->token_hashes[seat] &&
            !str_equal(s->token_hashes[seat], next->token_hashes[seat])) {
            PRINT(s->token_hashes[seat], "%s", next->token_hashes[seat]);
            s->renamed = true;
        }
}

static int follow_whole(follower *f, const json_t *event, const step *s, parlor_error *error) {
    setup next;
    progress p;
    game_state state;
    parlor_view size;
    claim c;
    const char *table = json_text_at(event, "table");
    if (decode_setup(f->plugins, event, &next, &state, error) < 0)
        return PARLOR_EFAIL;
    if (name_check(table, error) < 0)
        return FAIL(error, "\"table\": %s", error->message);
    const parlor_game *game = next.game->game;
    view_of(game, &state, &size);
    if (decode_progress(event, game, &p, error) < 0 ||
        read_claim(event, game, &size, &c, error) < 0)
        return PARLOR_EFAIL;
    if (repeats(f, s, table, &next)) {
        f->match.progress.practice |= p.practice;
        for (int seat = 0; seat < game->seats; seat++)
            match_rename(&f->match, seat, next.players[seat]);
        take_new_tokens(&f->match.setup, &next);
        return check_claim(f, &c, error) < 0 ? PARLOR_EFAIL : FOLLOWED_REPEAT;
    }

    bool starts = s->type == PARLOR_EVENT_START;
    bool same_run = f->match.setup.game && str_equal(table, f->table) && s->seq != 1;
    if (starts && same_run && !f->match.progress.ending && check_seq(f, s, error) < 0)
        return PARLOR_EFAIL;
    if (!starts || p.practice) {
        if (load_claim(next.game, &state, &p, &c, error) < 0)
            return PARLOR_EFAIL;
    } else if (next.seed_known) {
        chance_settle(game, &state, next.seed, 0);
    } else {
        steer_opening(game, &state, &c.board);
    }
    if (starts && !*next.id)
        id_derive(&next, table, s->seq, s->time);
    match_set(&f->match, &next, &p, &state);
    PRINT(f->table, "%s", table);
    f->whole = starts;
    return check_claim(f, &c, error) < 0 ? PARLOR_EFAIL : FOLLOWED_STEP;
}

static int check_spawn(follower *f, const game_state *before, const step *s, parlor_error *error) {
    const match *m = &f->match;
    const parlor_game *game = match_game(m);
    game_state slid;
    memcpy(&slid, before, game->state_size);
    game->play(&slid, s->move, NULL);
    f->spawn = chance_odds(game, &slid, s->spawn);
    uint64_t draw = chance_draw(m->setup.seed, m->progress.ply, 0);
    if (!m->setup.seed_known || m->progress.ply_unknown || odds_hit(f->spawn, draw))
        return 0;
    parlor_spawn due = chance_pick(game, &slid, draw);
    char name[PARLOR_WORD];
    cell_name(due.cell, f->view.columns, name);
    return FAIL(error, "the spawn is wrong: the seed gives %d at %s", (int)due.value, name);
}

/* Someone who joined late has not seen the position that an undo returns to. */
static int load_undo(follower *f, const claim *c, parlor_error *error) {
    match *m = &f->match;
    m->progress.ply -= m->progress.ply > 0;
    m->progress.ending = NOT_OVER;
    m->progress.practice = true;
    return load_claim(m->setup.game, &m->state, &m->progress, c, error);
}

static int follow_change(follower *f, const json_t *event, step *s, parlor_error *error) {
    match *m = &f->match;
    if (!m->setup.game)
        return FAIL(error, "'%s' comes before any start", event_names[s->type]);
    const parlor_game *game = match_game(m);
    if (!str_equal(json_text_at(event, "table"), f->table))
        return FAIL(error, "the table is not '%s', where this game began", f->table);
    claim c;
    if (check_seq(f, s, error) < 0 || decode_step(event, m, &f->view, s, error) < 0 ||
        read_claim(event, game, &f->view, &c, error) < 0)
        return PARLOR_EFAIL;
    if (!s->practice && (m->progress.practice || s->type == PARLOR_EVENT_UNDO))
        return FAIL(error, "the game is practice, but the line does not say so");
    if (s->reveals_seed && m->setup.seed_known && s->seed != m->setup.seed)
        return FAIL(error, "the seed is not the one that the game began with");

    game_state before;
    memcpy(&before, &m->state, game->state_size);
    bool unseen = s->type == PARLOR_EVENT_UNDO && !m->history_count && !f->whole;
    if ((unseen ? load_undo(f, &c, error) : match_apply(m, s, NULL, error)) < 0)
        return PARLOR_EFAIL;
    if (s->type == PARLOR_EVENT_MOVE && s->spawn.weight && check_spawn(f, &before, s, error) < 0)
        return PARLOR_EFAIL;
    if (check_claim(f, &c, error) < 0)
        return PARLOR_EFAIL;
    return s->type == PARLOR_EVENT_OVER ? check_result(f, event, error) : FOLLOWED_STEP;
}

int follow_event(follower *f, const json_t *event, parlor_error *error) {
    /* Nothing else about a newer format can be relied on, not even how a game starts. */
    if (!f->match.setup.game && log_check_format(json_number_at(event, "format"), error) < 0)
        return PARLOR_EFAIL;
    int type = decode_name(json_text_at(event, "event"), event_names, COUNT_OF(event_names));
    if (type < 0)
        return FOLLOWED_OTHER;
    step s = {.type = (uint8_t)type & 7U, .practice = json_flag_at(event, "practice")};
    s.predates_ids = !json_object_get(event, type == PARLOR_EVENT_STATE ? "id" : "ply");
    int64_t seq = 0;
    int status = PARLOR_EFAIL;
    f->spawn = (odds){0};
    if (decode_count(event, "seq", &seq, error) == 0 &&
        decode_count(event, "time", &s.time, error) == 0) {
        s.seq = (uint64_t)seq;
        status = type == PARLOR_EVENT_START || type == PARLOR_EVENT_STATE
                     ? follow_whole(f, event, &s, error)
                     : follow_change(f, event, &s, error);
    } else if (!f->match.setup.game) {
        set_error(error, "not a Parlor log: %s", error->message);
    }
    if (status == FOLLOWED_STEP)
        f->step = s;
    if (status < 0)
        f->match.setup.game = NULL;
    return status;
}

/* Copies what follows `key` in a line, up to the next '"' or ','. */
static bool find_word(const char *text, size_t length, const char *key, char word[PARLOR_WORD]) {
    const char *at = memmem(text, length, key, strlen(key));
    size_t size = 0;
    for (at = at ? at + strlen(key) : text + length;
         at < text + length && *at != '"' && *at != ',' && size < PARLOR_WORD - 1;)
        word[size++] = *at++;
    word[size] = '\0';
    return size > 0;
}

/* Most lines are moves just as Parlor wrote them. Making the move and writing it again is several
 * times quicker than parsing it, and if the two lines are equal there is nothing left to check. */
static bool follow_as_expected(follower *f, const char *text, size_t length) {
    static const char opening[] = "{\"event\":\"move\",";
    match *m = &f->match;
    char word[PARLOR_WORD];
    uint64_t time;
    step s;
    match after;
    parlor_error unused;
    if (!m->setup.game || !m->setup.seed_known || m->progress.ply_unknown ||
        terms_have_clocks(&m->setup.terms) || length < strlen(opening) ||
        memcmp(text, opening, strlen(opening)) != 0 ||
        !find_word(text, length, "\"time\":", word) || !parse_number(word, &time) ||
        f->step.seq >= DECODE_MOST_COUNT || !find_word(text, length, "\"move\":\"", word))
        return false;
    parlor_move move = match_game(m)->parse_move(&m->state, word);
    if (move < 0 || match_foresee(m, move, &s, &after) < 0)
        return false;
    s.seq = f->step.seq + 1;
    s.time = (int64_t)time;
    s.predates_ids = !find_word(text, length, "\"ply\":", word);
    match_view(&after, &f->view);
    buffer_clear(&f->expected);
    encode_step(&f->expected, &after, &f->view, &s, f->table, WITH_SEED);
    if (f->expected.length != length + 1 || memcmp(buffer_text(&f->expected), text, length) != 0 ||
        match_apply(m, &s, NULL, &unused) < 0) {
        match_view(m, &f->view);
        return false;
    }
    f->step = s;
    f->spawn = (odds){0};
    return true;
}

int follow_line(follower *f, const char *text, size_t length, parlor_error *error) {
    if (follow_as_expected(f, text, length))
        return FOLLOWED_STEP;
    json_t *event;
    int status = decode_line(text, length, &event, error);
    if (status < 0)
        return status;
    status = follow_event(f, event, error);
    json_decref(event);
    return status;
}

/* Parlor 1.0 wrote no `ply`. Unless moves were undone it follows from the `seq`; and if some were,
 * the spawns that come next will not be the seed's. */
static bool skip_to(follower *f, const json_t *event) {
    match *m = &f->match;
    const parlor_game *game = match_game(m);
    claim c;
    int64_t seq, ply;
    parlor_error unused;
    bool told = decode_count(event, "ply", &ply, &unused) == 0;
    if (!str_equal(json_text_at(event, "event"), "move") || !(told || game->spawns) ||
        decode_count(event, "seq", &seq, &unused) < 0 || (uint64_t)seq <= f->step.seq ||
        read_claim(event, game, &f->view, &c, &unused) < 0 ||
        load_claim(m->setup.game, &m->state, &m->progress, &c, &unused) < 0)
        return false;
    match_view(m, &f->view);
    m->progress.ply = told ? (uint64_t)ply : (uint64_t)seq - f->step.seq;
    m->progress.practice = json_flag_at(event, "practice");
    f->step = (step){
        .type = PARLOR_EVENT_STATE, .seq = (uint64_t)seq, .time = json_number_at(event, "time")};
    return true;
}

bool follow_from_move(follower *f, const char *text, size_t length) {
    json_t *event;
    parlor_error unused;
    if (decode_line(text, length, &event, &unused) < 0)
        return false;
    bool skipped = skip_to(f, event);
    json_decref(event);
    return skipped;
}

void follower_free(follower *f) {
    match_free(&f->match);
    buffer_free(&f->expected);
}
