#include "protocol/transcript.h"

#include "kit/base/days.h"
#include "kit/disk/files.h"
#include "kit/present/board.h"
#include "kit/present/terms.h"
#include "kit/rules/position.h"
#include "match/chance.h"
#include "match/id.h"
#include "protocol/encode.h"

enum { MOST_MOVES = 500000, PIECE = 65536 };

static void take_step(transcript *t, step s, int64_t pause) {
    s.seq = t->tape.length + 1;
    s.time = (t->tape.length ? t->tape.entries[t->tape.length - 1].step.time : 0) +
             CLAMP(pause, 0, DAY_MS);
    s.practice = true;
    tape_append(&t->tape, &s, &t->match, 0);
}

static int begin(parlor_transcript *self, const char *name, const char *position, int64_t time,
                 parlor_error *error) {
    transcript *t = (transcript *)self;
    const parlor_plugin *game = catalog_find(t->plugins, name, PARLOR_GAME, error);
    if (!game)
        return PARLOR_EINVAL;
    if (!position_option(game) || t->tape.length)
        return INVALID(error, "%s cannot begin from that position", name);
    json_t *options = json_pack("{ss}", position_option(game)->name, position);
    setup chosen;
    game_state state;
    int status = setup_choose(&chosen, game, object_option, options, &state, error);
    json_decref(options);
    if (status < 0)
        return status;
    for (int seat = 0; seat < game->game->seats; seat++)
        PRINT(chosen.players[seat], "%s",
              seat == setup_own_seat(&chosen) ? t->player : NAMELESS_GUEST);
    match_set(&t->match, &chosen, &(progress){.practice = true}, &state);
    t->began = time;
    parlor_view view;
    match_view(&t->match, &view);
    buffer_print(&t->story, "%s\n", game->name);
    position_add_rows(&t->story, game->game->flags, &view, "", "/");
    take_step(t, (step){.type = PARLOR_EVENT_START}, 0);
    return 0;
}

/* The match refuses these too, but in the words of a log. */
static int check_move(const match *m, const char *name, const step *s, parlor_error *error) {
    const parlor_game *game = match_game(m);
    game_state after = m->state;
    if (s->seat < 0)
        return FAIL(error, "the game has already ended");
    if (s->move < 0 || game->play(&after, s->move, NULL) < 0)
        return FAIL(error, "%.16s is not a legal move in this position", name);
    if (!s->spawn.weight || game->standing(&after).turn != PARLOR_CHANCE ||
        chance_odds(game, &after, s->spawn).count)
        return 0;
    parlor_view view;
    view_of(game, &after, &view);
    if (s->spawn.cell >= view.rows * view.columns || !*view.cells[s->spawn.cell].label)
        return 0;
    return FAIL(error, "the new tile is put in row %d, column %d, which is taken after %s",
                s->spawn.cell / view.columns + 1, s->spawn.cell % view.columns + 1, name);
}

static int move(parlor_transcript *self, const char *name, parlor_spawn spawn, int64_t pause,
                parlor_error *error) {
    transcript *t = (transcript *)self;
    match *m = &t->match;
    if (!m->setup.game)
        return INVALID(error, "a move comes before the opening position");
    if (m->progress.ply == MOST_MOVES)
        return INVALID(error, "it has more than %d moves", MOST_MOVES);
    step s = {.type = PARLOR_EVENT_MOVE,
              .move = match_game(m)->parse_move(&m->state, name),
              .seat = (int8_t)match_standing(m).turn,
              .spawn = spawn,
              .practice = true};
    if (check_move(m, name, &s, error) < 0 || match_apply(m, &s, NULL, error) < 0)
        return PARLOR_EFAIL;
    buffer_print(&t->story, "\n%s %d %d", name, spawn.cell, (int)spawn.value);
    take_step(t, s, pause);
    s = (step){.type = PARLOR_EVENT_OVER, .ending = BY_RULES, .practice = true};
    if (match_standing(m).turn == PARLOR_NOBODY && match_apply(m, &s, NULL, error) == 0)
        take_step(t, s, 0);
    return 0;
}

static void look(const parlor_transcript *self, parlor_view *view, parlor_standing *standing) {
    const match *m = &((const transcript *)self)->match;
    match_view(m, view);
    *standing = match_standing(m);
}

void transcript_open(transcript *t, catalog *plugins, const char *player) {
    *t = (transcript){.calls = {begin, move, look}, .plugins = plugins, .player = player};
}

void transcript_free(transcript *t) {
    match_free(&t->match);
    tape_free(&t->tape);
    buffer_free(&t->story);
}

int transcript_write(transcript *t, int fd, int64_t saved, char id[PARLOR_ID]) {
    const tape_entry *entries = t->tape.entries;
    int64_t began = t->began > 0 ? t->began : MAX(saved - entries[t->tape.length - 1].step.time, 0);
    id_of_bytes(id, buffer_text(&t->story), t->story.length);
    tape_restore(&t->tape, 0, &t->match);
    buffer lines = {0};
    int status = 0;
    for (size_t i = 0; i < t->tape.length && status == 0; i++) {
        if (i)
            tape_advance(&t->tape, i, &t->match, NULL);
        PRINT(t->match.setup.id, "%s", id);
        step s = entries[i].step;
        s.time += began;
        parlor_view view;
        match_view(&t->match, &view);
        encode_step(&lines, &t->match, &view, &s, PARLOR_IMPORTED_TABLE, WITHOUT_SEED);
        if (lines.length < PIECE && i + 1 < t->tape.length)
            continue;
        status = write_fully(fd, buffer_text(&lines), lines.length);
        buffer_clear(&lines);
    }
    buffer_free(&lines);
    return status;
}
