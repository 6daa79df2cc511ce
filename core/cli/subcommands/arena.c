/* parlor arena GAME */
#include "arena/summary.h"
#include "cli/subcommands/subcommands.h"
#include "kit/base/text.h"
#include "kit/io/logfile.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const parlor_option options[] = {
    {"bot", "COMMAND", NULL, NULL, "a program that plays over the line protocol", 0},
    {"games", "N", NULL, "100", "how many games to play", 0},
    {"timeout", "SECONDS", NULL, "5", "what a bot may take for a move", 0},
    {"max-moves", "N", NULL, "200000", "stop a game there, with the score that it has", 0},
    {0},
};

typedef struct field {
    computers computers;
    const parlor_plugin *game;
    contestant contestants[2];
    size_t count;
    char *commands;
    bool by_default; /* nobody was named, so the coach plays */
} field;

static int enter(field *f, const char *player, const char *command, parlor_error *error) {
    if (f->count == COUNT_OF(f->contestants))
        return INVALID(error, "the arena takes two players or bots at most");
    contestant *next = &f->contestants[f->count++];
    next->command = command;
    PRINT(next->name, "%s", player ? player : f->count > 1 && next[-1].command ? "bot-2" : "bot");
    text_lower(next->name);
    if (player && !(next->computer = computers_find(&f->computers, next->name, f->game, error)))
        return PARLOR_EINVAL;
    return 0;
}

static int enter_all(cli *c, field *f, parlor_error *error) {
    int status = 0;
    const char *bots = settings_flag(&c->settings, "bot");
    const char *players = bots ? settings_flag(&c->settings, "player") : cli_value(c, "player");
    char *rest = f->commands = bots ? str_copy(bots) : NULL;
    while (rest && status == 0)
        status = enter(f, NULL, strsep(&rest, REPEAT_SEPARATOR), error);
    char *names = str_copy(players ? players : bots ? "" : coach_of(f->game));
    f->by_default = !players && !bots;
    rest = names;
    for (char *name; status == 0 && (name = strtok_r(rest, ",", &rest));)
        status = enter(f, name, NULL, error);
    free(names);
    if (status == 0 && !f->count)
        return INVALID(error, "--player needs a name");
    if (status < 0 || f->game->game->seats < 2 || f->count > 1)
        return status;
    const char *vs = cli_value(c, "vs");
    return enter(f, vs ? vs : setup_default_opponent(f->game), NULL, error);
}

typedef struct choices {
    const cli *cli;
    const char *opponent;
} choices;

static const char *chosen(const void *user, const char *name) {
    const choices *from = user;
    return str_equal(name, "vs") ? from->opponent : settings_get(&from->cli->settings, name);
}

static int read_terms(cli *c, const field *f, arena *a, parlor_error *error) {
    match *opening = &a->terms.opening;
    choices from = {c, f->contestants[1].computer ? f->contestants[1].name : "human"};
    int custom = setup_choose(&opening->setup, f->game, chosen, &from, &opening->state, error);
    uint64_t games;
    if (custom < 0 || cli_seed(c, &a->seed, error) < 0 || cli_threads(c, &a->threads, error) < 0 ||
        cli_effort(c, &a->terms.effort, error) < 0 ||
        number_option("games", cli_value(c, "games"), 1, 10000000, &games, error) < 0 ||
        number_option("max-moves", cli_value(c, "max-moves"), 1, INT32_MAX, &a->terms.most_moves,
                      error) < 0)
        return PARLOR_EINVAL;
    opening->progress.practice = custom;
    a->games = games;
    a->seat = settings_flag(&c->settings, "side") ? setup_own_seat(&opening->setup) : -1;
    a->terms.seconds_a_move = parse_decimal(cli_value(c, "timeout"));
    if (a->terms.seconds_a_move <= 0 || a->terms.seconds_a_move > 1e6)
        return INVALID(error, "--timeout must be a number of seconds above 0");
    return 0;
}

/* Who coaches a game, and who can play it, may depend on its options. */
static int ready_players(field *f, const setup *s, parlor_error *error) {
    contestant *first = f->contestants;
    if (f->by_default && (first->computer = computers_coach(&f->computers, NULL, s, error)))
        PRINT(first->name, "%s", computer_name(first->computer));
    int status = 0;
    for (contestant *one = first; status == 0 && one < first + f->count; one++)
        if (one->computer && (status = computer_check_suits(one->computer, s, error)) == 0)
            status = computer_open(one->computer, error);
    return status;
}

static int open_log(const cli *c, arena *a, parlor_error *error) {
    const char *path = settings_flag(&c->settings, "log");
    if (!path)
        return 0;
    a->log = logfile_claim(path, true, error);
    int status = a->log < 0 || logfile_check_ours(path, error) < 0
                     ? PARLOR_EFAIL
                     : logfile_mend(a->log, path, error);
    if (status > 0)
        complain(error->message);
    return MIN(status, 0);
}

static int hold(cli *c, const field *f, arena *a, parlor_error *error) {
    bool duel = f->game->game->seats > 1;
    results outcomes[2] = {{0}};
    json_t *summaries[2] = {0};
    int status = 0;
    a->opponent = duel ? &f->contestants[1] : NULL;
    for (size_t i = 0; status == 0 && i < (duel ? 1 : f->count); i++) {
        a->contestant = &f->contestants[i];
        if ((status = arena_run(a, &outcomes[i], error)) == 0)
            summaries[i] = summary_of(a, &outcomes[i]);
    }
    if (summaries[1]) {
        json_put(summaries[0], "versus", summaries[1]);
        json_put(summaries[0], "difference", summary_difference(&outcomes[0], &outcomes[1]));
    }
    buffer out = {0};
    if (status == 0 && cli_switch(c, "json"))
        json_add_line(&out, json_incref(summaries[0]), JSON_REAL_PRECISION(10));
    else if (status == 0)
        summary_add_text(&out, summaries[0]);
    json_decref(summaries[0]);
    results_free(&outcomes[0]);
    results_free(&outcomes[1]);
    if (status == PARLOR_ECANCELED)
        return FAIL(error, "interrupted before all the games were played");
    return status < 0 ? status : cli_print(&out, error);
}

static int run(cli *c, parlor_error *error) {
    field f = {.computers = cli_computers(c), .game = cli_game(c, error)};
    if (!f.game || cli_take_game_flags(c, f.game, error) < 0)
        return PARLOR_EINVAL;
    arena a = {.terms = {.cancelled = cli_catch_interrupts()}, .log = -1};
    int status;
    if ((status = enter_all(c, &f, error)) == 0 && (status = read_terms(c, &f, &a, error)) == 0 &&
        (status = ready_players(&f, &a.terms.opening.setup, error)) == 0 &&
        (status = open_log(c, &a, error)) == 0)
        status = hold(c, &f, &a, error);
    if (a.log >= 0)
        close(a.log);
    computers_free(&f.computers);
    free(f.commands);
    return status;
}

const subcommand arena_subcommand = {
    .name = "arena",
    .operands = "GAME",
    .fewest = 1,
    .most = 1,
    .summary = "Play many seeded games with computer players or bots, and report.",
    .flags = "player|effort|seed|threads|log|json",
    .kinds = KIND(PARLOR_GAME),
    .options = options,
    .examples = "  parlor arena 2048 --games 200\n"
                "  parlor arena 2048 --bot 'python3 bot.py' --player random   on the same seeds\n",
    .run = run,
};
