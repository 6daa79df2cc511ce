/* parlor review FILE|ID */
#include "cli/records.h"
#include "cli/subcommands/subcommands.h"
#include "match/review_text.h"
#include "protocol/log_reader.h"

#include <stdlib.h>
#include <unistd.h>

enum { WIDTH = 78 };

typedef struct reading {
    cli *cli;
    computers computers;
    review review;
    match before; /* has no game until the first begins */
    size_t position;
    size_t games;
    bool as_json;
    bool unicode;
} reading;

static int print_json(const reading *r, parlor_error *error) {
    buffer out = {0};
    buffer_add(&out, r->games ? ",{" : "{\"games\":[{");
    for (size_t done = 0; review_add_json(&out, &r->review, &done);)
        if (cli_print(&out, error) < 0)
            return PARLOR_EFAIL;
    return cli_print(&out, error);
}

static int print_text(const reading *r, parlor_error *error) {
    buffer out = {0};
    buffer_print(&out, "%sGame %zu: %s, judged by %s\n", r->games ? "\n" : "", r->games + 1,
                 match_game(&r->before)->title, computer_name(r->review.coach));
    review_add_text(&out, &r->review, WIDTH, r->unicode);
    buffer_add(&out, "\n");
    return cli_print(&out, error);
}

/* Each game is printed when it ends, so a long log needs no more memory than its longest game. */
static int end_game(reading *r, parlor_error *error) {
    review_finish(&r->review, &r->before);
    review_explain(&r->review);
    int status = r->as_json ? print_json(r, error) : print_text(r, error);
    review_free(&r->review);
    r->games++;
    return status;
}

static int visit(void *user, const follower *f, uint64_t number, parlor_error *error) {
    reading *r = user;
    const match *now = &f->match;
    if (f->step.type == PARLOR_EVENT_START || now->setup.game != r->before.setup.game) {
        if (r->before.setup.game && end_game(r, error) < 0)
            return PARLOR_EFAIL;
        r->review.coach =
            computers_coach(&r->computers, cli_value(r->cli, "player"), &now->setup, error);
        if (!r->review.coach)
            return PARLOR_EFAIL;
    }
    if (review_step(&r->review, &r->before, &f->step, r->position++ - 1, error) < 0)
        return PARLOR_EFAIL;
    match_set(&r->before, &now->setup, &now->progress, &now->state);
    return 0;
}

static int read_log(reading *r, const char *path, int fd, parlor_error *error) {
    follower f = {.plugins = &r->cli->plugins};
    int status =
        fd < 0 ? follow_file(&f, path, visit, r, error)
               : follow_span(&f, &(log_span){.path = path, .fd = fd, .to = -1}, visit, r, error);
    if (fd >= 0)
        close(fd);
    follower_free(&f);
    if (status > 0)
        complain(error->message);
    if (status < 0 || end_game(r, error) < 0)
        return PARLOR_EFAIL;
    buffer out = {0};
    buffer_add(&out, r->as_json ? "]}\n" : "");
    return cli_print(&out, error);
}

static int run(cli *c, parlor_error *error) {
    static const atomic_bool never = false;
    char *path;
    int fd, effort;
    if (cli_effort(c, &effort, error) < 0)
        return PARLOR_EINVAL;
    int status = cli_find_log(c, &path, &fd, error);
    reading r = {.cli = c,
                 .computers = cli_computers(c),
                 .review = {.effort = effort, .cancelled = &never, .from_file = true},
                 .as_json = cli_switch(c, "json"),
                 .unicode = cli_shows_unicode()};
    if (status == 0)
        status = read_log(&r, path, fd, error);
    review_free(&r.review);
    computers_free(&r.computers);
    free(path);
    return status;
}

const subcommand review_subcommand = {
    .name = "review",
    .operands = "FILE|ID|--last",
    .most = 1,
    .summary = "Grade each move of a game, and find where the game turned.",
    .purpose = FOR_IMPROVING,
    .flags = "last|player|effort|json",
    .examples = "  parlor review --last\n"
                "  parlor review game.jsonl --player strong --json\n",
    .run = run,
};
