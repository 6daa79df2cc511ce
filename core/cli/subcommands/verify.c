/* parlor verify FILE|ID... */
#include "cli/records.h"
#include "cli/subcommands/subcommands.h"
#include "kit/base/text.h"
#include "kit/disk/logs.h"
#include "kit/present/board.h"
#include "protocol/log_reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A host reveals the seed only when the game is over. Until then the spawns wait in a temporary
 * file, which keeps memory constant. */
typedef struct pending_spawn {
    uint64_t line;
    uint64_t ply;
    odds odds;
} pending_spawn;

typedef struct audit {
    const char *path;
    uint64_t games;
    uint64_t moves;
    uint64_t gaps;
    uint64_t unchecked; /* spawns for which no seed came */
    FILE *pending;
    uint64_t pending_count;
    match opening; /* of a game whose seed is still to come */
    uint64_t opening_line;
} audit;

static int put_off(audit *a, const follower *f, uint64_t at, parlor_error *error) {
    pending_spawn spawn = {at, f->match.progress.ply, f->spawn};
    if (!a->pending)
        a->pending = tmpfile();
    if (!a->pending || fwrite(&spawn, sizeof spawn, 1, a->pending) != 1)
        return FAIL(error, "cannot write a temporary file: %s", strerror(errno));
    a->pending_count++;
    return 0;
}

static bool opening_holds(const match *opening, uint64_t seed) {
    const parlor_game *game = match_game(opening);
    setup again;
    game_state state;
    parlor_error unused;
    parlor_view seen;
    parlor_view due;
    setup_choose(&again, opening->setup.game, setup_option, &opening->setup, &state, &unused);
    chance_settle(game, &state, seed, 0);
    view_of(game, &opening->state, &seen);
    view_of(game, &state, &due);
    return view_difference(&seen, &due) < 0;
}

static int check_pending(audit *a, uint64_t seed, parlor_error *error) {
    uint64_t wrong = a->opening_line && !opening_holds(&a->opening, seed) ? a->opening_line : 0;
    if (a->pending_count)
        rewind(a->pending);
    for (pending_spawn spawn; !wrong && a->pending_count; a->pending_count--, a->unchecked--) {
        if (fread(&spawn, sizeof spawn, 1, a->pending) != 1)
            return FAIL(error, "cannot read a temporary file: %s", strerror(errno));
        if (!odds_hit(spawn.odds, chance_draw(seed, spawn.ply, 0)))
            wrong = spawn.line;
    }
    return !wrong ? 0
                  : FAIL(error, "%s:%" PRIu64 ": the spawn is not the one that the seed gives",
                         log_title(a->path), wrong);
}

static void begin_stretch(audit *a, const follower *f, uint64_t at) {
    const match *m = &f->match;
    bool starts = f->step.type == PARLOR_EVENT_START;
    a->gaps += !starts && a->games;
    a->games += starts || !a->games;
    a->opening_line = starts && !m->setup.seed_known && !m->progress.practice ? at : 0;
    if (a->opening_line)
        match_set(&a->opening, &m->setup, &m->progress, &m->state);
    a->pending_count = 0;
    if (a->pending)
        rewind(a->pending);
}

static int visit(void *user, const follower *f, uint64_t at, parlor_error *error) {
    audit *a = user;
    if (f->step.type == PARLOR_EVENT_START || f->step.type == PARLOR_EVENT_STATE)
        begin_stretch(a, f, at);
    if (f->step.reveals_seed)
        return check_pending(a, f->step.seed, error);
    a->moves += f->step.type == PARLOR_EVENT_MOVE;
    if (!f->spawn.total || (f->match.setup.seed_known && !f->match.progress.ply_unknown))
        return 0;
    a->unchecked++;
    return f->match.progress.ply_unknown ? 0 : put_off(a, f, at, error);
}

static void add_count(buffer *out, uint64_t count, const char *what, const char *remark) {
    buffer_print(out, ", %" PRIu64 " %s%s%s", count, what, count == 1 ? "" : "s", remark);
}

static int report(const audit *a, parlor_error *error) {
    buffer out = {0};
    text_add_safely(&out, log_title(a->path), false);
    buffer_add(&out, ": ok");
    add_count(&out, a->games, "game", "");
    add_count(&out, a->moves, "move", "");
    if (a->gaps)
        add_count(&out, a->gaps, "gap", " taken on trust");
    if (a->unchecked)
        add_count(&out, a->unchecked, "spawn", " with no seed to check against");
    buffer_add(&out, "\n");
    return cli_print(&out, error);
}

/* Returns as follow_file does. */
static int check(cli *c, audit *a, parlor_error *error) {
    char *path;
    log_span game = {.path = a->path, .to = -1};
    int found = cli_find_named_log(c, a->path, &path, &game.fd, error);
    free(path);
    if (found < 0)
        return PARLOR_EFAIL;
    follower f = {.plugins = &c->plugins};
    int status = game.fd < 0 ? follow_file(&f, a->path, visit, a, error)
                             : follow_span(&f, &game, visit, a, error);
    follower_free(&f);
    if (game.fd >= 0)
        close(game.fd);
    if (a->pending)
        fclose(a->pending);
    return status;
}

static int run(cli *c, parlor_error *error) {
    int exit_status = EXIT_SUCCESS;
    for (size_t i = 0; i < c->operand_count; i++) {
        audit a = {.path = c->operands[i]};
        int status = check(c, &a, error);
        if (status != 0)
            complain(error->message);
        if (status < 0)
            exit_status = EXIT_FAILURE;
        else if (report(&a, error) < 0)
            return PARLOR_EFAIL;
    }
    return exit_status;
}

const subcommand verify_subcommand = {
    .name = "verify",
    .operands = "FILE|ID...",
    .fewest = 1,
    .most = SIZE_MAX,
    .summary = "Play logs again under the rules and say whether they hold.",
    .examples = "  parlor verify ~/.local/share/parlor/logs/*.jsonl\n"
                "  parlor verify - < game.jsonl\n",
    .run = run,
};
