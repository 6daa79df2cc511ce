/* parlor train GAME */
#include "cli/subcommands/subcommands.h"
#include "kit/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { LINE_EVERY_SECONDS = 15 }; /* where the output is not a terminal */

static const parlor_option options[] = {
    {"minutes", "N", NULL, "29.5", "how long to train, earlier runs included", 0},
    {"afresh", NULL, NULL, NULL, "start from nothing instead of going on", 0},
    {"output", "FILE", NULL, NULL, "train this file, not the one in the data folder", 0},
    {0},
};

typedef struct meter {
    double seconds;
    double printed_at;
    bool on_terminal;
    bool trained;
} meter;

static void print_line(const char *lead, const char *text) {
    buffer safe = {0};
    text_add_safely(&safe, text, false);
    printf("%s%s\n", lead, buffer_text(&safe));
    buffer_free(&safe);
}

static void say(void *user, const char *sentence) {
    ((meter *)user)->trained = true;
    print_line("", sentence);
    fflush(stdout);
}

static void report(void *user, const parlor_progress *p) {
    meter *m = user;
    m->trained |= p->saved || p->moves_per_second > 0;
    if (!m->trained ||
        (!m->on_terminal && !p->saved && p->seconds < m->printed_at + LINE_EVERY_SECONDS))
        return;
    m->printed_at = p->seconds;
    int left = (int)MAX(m->seconds - p->seconds + 0.5, 0);
    printf("%s%3.0f%%  %" PRIu64 " games  mean score %.0f  %.2f million moves/s  %d:%02d left%s",
           m->on_terminal ? "\r\033[K" : "", MIN(100 * p->seconds / m->seconds, 100), p->games,
           p->mean_score, p->moves_per_second / 1e6, left / 60, left % 60,
           m->on_terminal && !p->saved ? "" : "\n");
    if (p->saved)
        print_line("Saved ", p->saved);
    fflush(stdout);
}

static const parlor_player *find_learner(cli *c, const parlor_plugin *game, char name[32]) {
    const char *wanted = settings_flag(&c->settings, "player");
    for (size_t i = 0; i < c->plugins.count; i++) {
        const parlor_plugin *plugin = catalog_at(&c->plugins, i);
        if (!plugin || plugin->kind != PARLOR_PLAYER || !plugin->player->train)
            continue;
        const parlor_player *p = plugin->player;
        for (const char *list = p->learners; choice_next(&list, name, 32);)
            if ((!wanted || choice_has(name, wanted)) && p->plays(name, game))
                return p;
    }
    return NULL;
}

static int read_minutes(const cli *c, double *seconds, parlor_error *error) {
    const char *text = cli_value(c, "minutes");
    *seconds = 60 * parse_decimal(text);
    return *seconds > 0 && *seconds < 1e9
               ? 0
               : INVALID(error, "--minutes must be a number above 0, not '%.40s'", text);
}

static int run(cli *c, parlor_error *error) {
    const parlor_plugin *game = cli_game(c, error);
    if (!game)
        return PARLOR_EINVAL;
    char name[32];
    const parlor_player *player = find_learner(c, game, name);
    if (!player)
        return INVALID(error, "no computer player of %s%s can be trained", game->name,
                       settings_flag(&c->settings, "player") ? " by that name" : "");
    meter m = {.on_terminal = isatty(STDOUT_FILENO), .printed_at = -LINE_EVERY_SECONDS};
    parlor_player_context context = {name, c->settings.data_folder, c->settings.share_folder};
    parlor_training t = {.context = &context,
                         .file = cli_value(c, "output"),
                         .afresh = cli_switch(c, "afresh"),
                         .cancelled = cli_catch_interrupts(),
                         .report = report,
                         .user = &m,
                         .say = say};
    if (read_minutes(c, &t.seconds, error) < 0 || cli_threads(c, &t.threads, error) < 0 ||
        cli_seed(c, &t.seed, error) < 0)
        return PARLOR_EINVAL;
    m.seconds = t.seconds;
    int status = player->train(&t, error);
    if (status == PARLOR_ECANCELED)
        puts("Stopped; the same command goes on from here.");
    else if (status == 0 && !m.trained)
        printf("%s has had that much training already; give more --minutes, or --afresh.\n", name);
    return status == PARLOR_ECANCELED ? 0 : status;
}

const subcommand train_subcommand = {
    .name = "train",
    .operands = "GAME",
    .fewest = 1,
    .most = 1,
    .summary = "Train a computer player on this machine; Ctrl-C saves and stops.",
    .purpose = FOR_AUTHORS,
    .flags = "player|threads|seed",
    .options = options,
    .examples = "  parlor train 2048                  then: parlor --player strong --autoplay\n"
                "  parlor train 2048 --minutes 60     go on until it has had an hour\n"
                "  parlor train 2048 --player exact   solve 3x3, and coach that size\n",
    .run = run,
};
