#include "protocol/follow.h"

#include "kit/base/text.h"
#include "kit/io/logs.h"
#include "kit/present/board.h"

#include <errno.h>
#include <inttypes.h>
#include <parlor/service.h>
#include <string.h>
#include <unistd.h>

/* The position that an event says it leads to. */
typedef struct claim {
    parlor_view board;
    parlor_standing standing;
} claim;

static int read_claim(const json_t *event, const parlor_game *game, const parlor_view *size,
                      claim *c, parlor_error *error) {
    c->board.rows = size->rows;
    c->board.columns = size->columns;
    if (decode_board(event, game, &c->board, error) < 0)
        return PARLOR_EFAIL;
    return decode_standing(event, game, &c->standing, error);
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
           (!next->seed_known || !f->match.setup.seed_known || next->seed == f->match.setup.seed);
}

static int check_seq(const follower *f, const step *s, parlor_error *error) {
    if (s->seq == f->step.seq + 1)
        return 0;
    return FAIL(error, "seq is %" PRIu64 " where %" PRIu64 " is due: a line is missing or repeated",
                s->seq, f->step.seq + 1);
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
        return check_claim(f, &c, error) < 0 ? PARLOR_EFAIL : FOLLOWED_REPEAT;
    }

    bool starts = s->type == PARLOR_EVENT_START;
    bool same_run = f->match.setup.game && str_equal(table, f->table) && s->seq != 1;
    if (starts && same_run && !f->match.progress.ending && check_seq(f, s, error) < 0)
        return PARLOR_EFAIL;
    if (!starts || p.practice) {
        if (game->load(&state, &c.board, &c.standing, error) < 0)
            return PARLOR_EFAIL;
    } else if (next.seed_known) {
        chance_settle(game, &state, next.seed, 0);
    } else {
        steer_opening(game, &state, &c.board);
    }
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
    return match_game(m)->load(&m->state, &c->board, &c->standing, error);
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
    step s = {.type = (uint8_t)type, .practice = json_is_true(json_object_get(event, "practice"))};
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

int follow_line(follower *f, const char *text, size_t length, parlor_error *error) {
    json_t *event;
    int status = decode_line(text, length, &event, error);
    if (status < 0)
        return status;
    status = follow_event(f, event, error);
    json_decref(event);
    return status;
}

void follower_free(follower *f) {
    match_free(&f->match);
}

/* Returns 1 with the next line, 0 at the end, or -1 with errno set. */
static int read_line(int fd, lines *reader, line *next) {
    while (!lines_next(reader, next)) {
        if (reader->ended)
            return 0;
        char bytes[32768];
        ssize_t count = read(fd, bytes, sizeof bytes);
        if (count < 0 && errno != EINTR)
            return -1;
        lines_add(reader, bytes, (size_t)MAX(count, 0));
        reader->ended = count == 0;
    }
    return 1;
}

static int follow_lines(follower *f, const char *path, int fd, lines *reader, step_visitor *visit,
                        void *user, parlor_error *error) {
    bool empty = true;
    int more;
    for (line next; (more = read_line(fd, reader, &next)) > 0; empty = false) {
        int status = follow_line(f, next.text, next.length, error);
        if (status < 0)
            return log_explain(path, &next, status, error) && f->match.setup.game ? 1
                                                                                  : PARLOR_EFAIL;
        if (status == FOLLOWED_STEP && visit && (status = visit(user, f, next.number, error)))
            return MIN(status, 0);
    }
    if (more < 0)
        return FAIL(error, "%s: %s", log_title(path), strerror(errno));
    return f->match.setup.game ? 0 : log_without_game(path, empty, error);
}

int follow_file(follower *f, const char *path, step_visitor *visit, void *user,
                parlor_error *error) {
    int fd = log_open(path, error);
    if (fd < 0)
        return fd;
    lines reader = {.limit = PARLOR_MAX_LINE};
    int status = follow_lines(f, path, fd, &reader, visit, user, error);
    lines_free(&reader);
    close(fd);
    return status;
}
