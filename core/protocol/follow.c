#include "protocol/follow.h"

#include "kit/base/text.h"
#include "kit/disk/logs.h"
#include "kit/present/board.h"
#include "kit/present/terms.h"
#include "match/id.h"
#include "protocol/stated.h"

#include <inttypes.h>
#include <string.h>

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
    stated said;
    const char *table = json_text_at(event, "table");
    if (decode_setup(f->plugins, event, &next, &state, error) < 0)
        return PARLOR_EFAIL;
    if (name_check(table, error) < 0)
        return FAIL(error, "\"table\": %s", error->message);
    const parlor_game *game = next.game->game;
    view_of(game, &state, &size);
    if (decode_progress(event, game, &p, error) < 0 ||
        stated_read(event, game, &size, &said, error) < 0)
        return PARLOR_EFAIL;
    if (repeats(f, s, table, &next)) {
        f->match.progress.practice |= p.practice;
        for (int seat = 0; seat < game->seats; seat++)
            match_rename(&f->match, seat, next.players[seat]);
        take_new_tokens(&f->match.setup, &next);
        return stated_check(&f->match, &f->view, &said, error) < 0 ? PARLOR_EFAIL : FOLLOWED_REPEAT;
    }

    bool starts = s->type == PARLOR_EVENT_START;
    bool same_run = f->match.setup.game && str_equal(table, f->table) && s->seq != 1;
    if (starts && same_run && !f->match.progress.ending && check_seq(f, s, error) < 0)
        return PARLOR_EFAIL;
    if (!starts || p.practice) {
        if (stated_load(next.game, &state, &p, &said, error) < 0)
            return PARLOR_EFAIL;
    } else if (next.seed_known) {
        chance_settle(game, &state, next.seed, 0);
    } else {
        stated_steer_opening(game, &state, &said.board);
    }
    if (starts && !*next.id)
        id_derive(&next, table, s->seq, s->time);
    match_set(&f->match, &next, &p, &state);
    PRINT(f->table, "%s", table);
    f->whole = starts;
    return stated_check(&f->match, &f->view, &said, error) < 0 ? PARLOR_EFAIL : FOLLOWED_STEP;
}

static int check_spawn(follower *f, const game_state *before, const step *s, parlor_error *error) {
    const match *m = &f->match;
    const parlor_game *game = match_game(m);
    game_state moved;
    memcpy(&moved, before, game->state_size);
    game->play(&moved, s->move, NULL);
    f->spawn = chance_odds(game, &moved, s->spawn);
    uint64_t draw = chance_draw(m->setup.seed, m->progress.ply, 0);
    if (!m->setup.seed_known || m->progress.ply_unknown || odds_hit(f->spawn, draw))
        return 0;
    parlor_spawn due = chance_pick(game, &moved, draw);
    char name[PARLOR_WORD];
    cell_name(due.cell, f->view.columns, name);
    return FAIL(error, "the spawn is wrong: the seed gives %d at %s", (int)due.value, name);
}

/* Someone who joined late has not seen the position that an undo returns to. */
static int load_undo(follower *f, const stated *said, parlor_error *error) {
    match *m = &f->match;
    m->progress.ply -= m->progress.ply > 0;
    m->progress.ending = NOT_OVER;
    m->progress.practice = true;
    return stated_load(m->setup.game, &m->state, &m->progress, said, error);
}

static int follow_change(follower *f, const json_t *event, step *s, parlor_error *error) {
    match *m = &f->match;
    if (!m->setup.game)
        return FAIL(error, "'%s' comes before any start", event_names[s->type]);
    const parlor_game *game = match_game(m);
    if (!str_equal(json_text_at(event, "table"), f->table))
        return FAIL(error, "the table is not '%s', where this game began", f->table);
    stated said;
    if (check_seq(f, s, error) < 0 || decode_step(event, m, &f->view, s, error) < 0 ||
        stated_read(event, game, &f->view, &said, error) < 0)
        return PARLOR_EFAIL;
    if (!s->practice && (m->progress.practice || s->type == PARLOR_EVENT_UNDO))
        return FAIL(error, "the game is practice, but the line does not say so");
    if (s->reveals_seed && m->setup.seed_known && s->seed != m->setup.seed)
        return FAIL(error, "the seed is not the one that the game began with");

    game_state before;
    memcpy(&before, &m->state, game->state_size);
    bool unseen = s->type == PARLOR_EVENT_UNDO && !m->history_count && !f->whole;
    if ((unseen ? load_undo(f, &said, error) : match_apply(m, s, NULL, error)) < 0)
        return PARLOR_EFAIL;
    if (s->type == PARLOR_EVENT_MOVE && s->spawn.weight && check_spawn(f, &before, s, error) < 0)
        return PARLOR_EFAIL;
    if (stated_check(&f->match, &f->view, &said, error) < 0)
        return PARLOR_EFAIL;
    return s->type == PARLOR_EVENT_OVER ? stated_check_result(m, &f->view, event, error)
                                        : FOLLOWED_STEP;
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
    stated said;
    int64_t seq, ply;
    parlor_error unused;
    bool told = decode_count(event, "ply", &ply, &unused) == 0;
    if (!str_equal(json_text_at(event, "event"), "move") || !(told || game->spawns) ||
        decode_count(event, "seq", &seq, &unused) < 0 || (uint64_t)seq <= f->step.seq ||
        stated_read(event, game, &f->view, &said, &unused) < 0 ||
        stated_load(m->setup.game, &m->state, &m->progress, &said, &unused) < 0)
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
