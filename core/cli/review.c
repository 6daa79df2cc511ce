/* parlor review FILE */
#include "match/review.h"
#include "cli/cli.h"
#include "kit/present/advice.h"
#include "protocol/follow.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>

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

/* Each game is printed when it ends, so a long log needs no more memory than its longest game. */
static int end_game(reading *r, parlor_error *error) {
    json_t *verdict = review_finish(&r->review, &r->before);
    buffer out = {0};
    if (r->as_json) {
        buffer_add(&out, r->games ? "," : "{\"games\":[");
        json_add_line(&out, json_incref(verdict), JSON_REAL_PRECISION(10));
        out.length--; /* the whole is one line */
    } else {
        buffer_print(&out, "%sGame %zu: %s, judged by %s\n", r->games ? "\n" : "", r->games + 1,
                     match_game(&r->before)->title, json_text_at(verdict, "coach"));
        advice_add_review(&out, verdict, WIDTH, r->unicode);
        buffer_add(&out, "\n");
    }
    r->games++;
    json_decref(verdict);
    return cli_print(&out, error);
}

static int visit(void *user, const follower *f, uint64_t number, parlor_error *error) {
    reading *r = user;
    const match *now = &f->match;
    if (f->step.type == PARLOR_EVENT_START || now->setup.game != r->before.setup.game) {
        if (r->before.setup.game && end_game(r, error) < 0)
            return PARLOR_EFAIL;
        r->review.coach =
            computers_coach(&r->computers, cli_value(r->cli, "player"), now->setup.game, error);
        if (!r->review.coach)
            return PARLOR_EFAIL;
    }
    if (review_step(&r->review, &r->before, &f->step, r->position++ - 1, error) < 0)
        return PARLOR_EFAIL;
    match_set(&r->before, &now->setup, &now->progress, &now->state);
    return 0;
}

static int read_log(reading *r, const char *path, parlor_error *error) {
    follower f = {.plugins = &r->cli->plugins};
    int status = follow_file(&f, path, visit, r, error);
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
    char *path = NULL;
    int status = cli_log_path(c, &path, error);
    setlocale(LC_CTYPE, "");
    reading r = {.cli = c,
                 .computers = cli_computers(c),
                 .review = {.effort = USUAL_EFFORT, .cancelled = &never},
                 .as_json = cli_switch(c, "json"),
                 .unicode = str_equal(nl_langinfo(CODESET), "UTF-8")};
    if (status == 0)
        status = read_log(&r, path, error);
    json_decref(r.review.moves);
    computers_free(&r.computers);
    free(path);
    return status;
}

const subcommand review_subcommand = {
    .name = "review",
    .operands = "FILE|--last",
    .most = 1,
    .summary = "Grade each move of a log, and find where the game turned.",
    .flags = "last|player|json",
    .examples = "  parlor review --last\n"
                "  parlor review game.jsonl --player strong --json\n",
    .run = run,
};
