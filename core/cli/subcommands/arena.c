/* parlor arena GAME */
#include "arena/report.h"
#include "arena/summary.h"
#include "cli/entrants.h"
#include "cli/subcommands/subcommands.h"
#include "kit/base/text.h"
#include "kit/disk/logfile.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_GAMES = 20000000, MOST_ENTRANTS = 1000 };

static const parlor_option options[] = {
    {"entrants", "FILE", NULL, NULL, "more entrants, one on a line: NAME = COMMAND, or a player",
     0},
    {"games", "N", NULL, "100", "how many games each entrant plays, or each pair", 0},
    {"max-moves", "N", NULL, "200000", "stop a game there, with the score that it has", 0},
    {"csv", NULL, NULL, NULL, "print the standings for a spreadsheet", 0},
    {0},
};

typedef struct field {
    computers computers;
    const parlor_plugin *game;
    json_t *listed;
    bool by_default; /* nobody was named, so the coach plays */
} field;

static bool shows_progress(void) {
    return isatty(STDERR_FILENO) && !str_equal(getenv("TERM"), "dumb");
}

static void list_player(field *f, const char *player) {
    char name[PARLOR_NAME];
    PRINT(name, "%s", player);
    text_lower(name);
    json_array_append_new(f->listed, json_pack("{so}", "player", json_string_nocheck(name)));
}

static int enter(field *f, const json_t *listed, bot_terms terms, entrant *e, parlor_error *error) {
    const char *place = json_text_at(listed, "place");
    PRINT(e->name, "%s", json_text_at(listed, "name"));
    terms.label = shows_progress() ? e->name : NULL;
    if (json_object_get(listed, "bot"))
        e->bot = (bot){.command = json_text_at(listed, "bot"), .terms = terms};
    else if (!(e->computer =
                   computers_find(&f->computers, json_text_at(listed, "player"), f->game, error)))
        return INVALID(error, "%s%s%s", place, *place ? ": " : "", error->message);
    return 0;
}

static int enter_all(cli *c, field *f, arena *a, parlor_error *error) {
    bot_terms terms;
    if (entrants_bot_terms(c, &terms, error) < 0 || entrants_list(c, f->listed, error) < 0)
        return PARLOR_EINVAL;
    if ((f->by_default = !json_array_size(f->listed)))
        list_player(f, coach_of(f->game));
    const char *vs = cli_value(c, "vs");
    if (f->game->game->seats > 1 && json_array_size(f->listed) == 1)
        list_player(f, vs ? vs : setup_default_opponent(f->game));
    if (json_array_size(f->listed) > MOST_ENTRANTS)
        return INVALID(error, "the arena takes %d entrants at most", MOST_ENTRANTS);
    int status = entrants_name(f->listed, error);
    a->entrants = mem_alloc(json_array_size(f->listed), sizeof *a->entrants);
    for (size_t i = 0; status == 0 && i < json_array_size(f->listed); i++)
        status =
            enter(f, json_array_get(f->listed, i), terms, &a->entrants[a->entrant_count++], error);
    return status;
}

typedef struct choices {
    const cli *cli;
    const char *opponent;
} choices;

static const char *chosen(const void *user, const char *name) {
    const choices *from = user;
    return str_equal(name, "vs") ? from->opponent : settings_get(&from->cli->settings, name);
}

static int check_flags(const cli *c, const arena *a, parlor_error *error) {
    if (settings_flag(&c->settings, "csv") && settings_flag(&c->settings, "json"))
        return INVALID(error, "--csv and --json contradict each other; give one");
    if (a->entrant_count > 2 &&
        (settings_flag(&c->settings, "side") || settings_flag(&c->settings, "vs")))
        return INVALID(error, "in a tournament all meet all on both sides, so leave out --vs and "
                              "--side; --player adds an entrant");
    if (a->rounds * arena_round_size(a) > MOST_GAMES)
        return INVALID(error, "that is more than %d games in all; give fewer --games", MOST_GAMES);
    return 0;
}

static int read_terms(cli *c, const field *f, arena *a, parlor_error *error) {
    match *opening = &a->terms.opening;
    const computer *second = a->entrant_count == 2 ? a->entrants[1].computer : NULL;
    choices from = {c, second ? computer_name(second) : "human"};
    int custom = setup_choose(&opening->setup, f->game, chosen, &from, &opening->state, error);
    uint64_t games;
    if (custom < 0 || cli_seed(c, &a->seed, error) < 0 || cli_threads(c, &a->threads, error) < 0 ||
        cli_effort(c, &a->terms.effort, error) < 0 ||
        number_option("games", cli_value(c, "games"), 1, 10000000, &games, error) < 0 ||
        number_option("max-moves", cli_value(c, "max-moves"), 1, INT32_MAX, &a->terms.most_moves,
                      error) < 0)
        return PARLOR_EINVAL;
    opening->progress.practice = custom;
    a->rounds = games;
    a->seat = settings_flag(&c->settings, "side") ? setup_own_seat(&opening->setup) : -1;
    return check_flags(c, a, error);
}

/* Who coaches a game, and who can play it, may depend on its options. */
static int ready_players(field *f, arena *a, parlor_error *error) {
    const setup *s = &a->terms.opening.setup;
    entrant *first = a->entrants;
    if (f->by_default && (first->computer = computers_coach(&f->computers, NULL, s, error)))
        PRINT(first->name, "%s", computer_name(first->computer));
    int status = 0;
    for (entrant *one = first; status == 0 && one < first + a->entrant_count; one++)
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

typedef struct meter {
    uint64_t began, drawn_at;
} meter;

/* The cursor goes back to the line's start, so that what a bot says replaces the bar. */
static void draw_progress(void *user, size_t played, size_t all) {
    static const char done[] = "##############################",
                      left[] = "..............................";
    meter *m = user;
    uint64_t now = uv_hrtime();
    if (played > 1 && now - m->drawn_at < 100000000)
        return;
    m->drawn_at = now;
    size_t filled = played * (sizeof done - 1) / all;
    fprintf(stderr, "\033[K[%.*s%s] %zu of %zu games", (int)filled, done, left + filled, played,
            all);
    uint64_t seconds = played ? (now - m->began) / played * (all - played) / 1000000000 : 0;
    if (played)
        fprintf(stderr, ", %d:%02d left", (int)(seconds / 60), (int)(seconds % 60));
    fputs("\r", stderr);
}

static int print_report(const cli *c, const arena *a, bool is_whole, parlor_error *error) {
    json_t *summary = summary_of(a);
    buffer out = {0};
    if (!is_whole)
        json_put(summary, "interrupted", json_true());
    if (cli_switch(c, "csv") && !settings_flag(&c->settings, "json"))
        report_add_csv(&out, summary);
    else if (cli_switch(c, "json"))
        json_add_line(&out, json_incref(summary), JSON_REAL_PRECISION(10));
    else
        report_add_text(&out, summary);
    json_decref(summary);
    return cli_print(&out, error);
}

/* Kept bots get their time to finish after the report, and a second Ctrl-C cuts that short. */
static int hold(cli *c, arena *a, parlor_error *error) {
    meter m = {.began = uv_hrtime()};
    if (shows_progress()) {
        a->progress = draw_progress;
        draw_progress(a->user = &m, 0, a->rounds * arena_round_size(a));
    }
    int status = arena_run(a, error);
    if (a->progress)
        fputs("\r\033[K", stderr);
    a->user = NULL;
    if (status != PARLOR_EFAIL && print_report(c, a, status == 0, error) < 0)
        status = PARLOR_EFAIL;
    arena_free_results(a);
    const atomic_bool *hurried = cli_catch_interrupts();
    for (entrant *e = a->entrants; e < a->entrants + a->entrant_count; e++) {
        char warning[2 * PARLOR_NAME];
        PRINT(warning, "%s" BOT_WAS_CUT_OFF, e->name);
        if (!bot_dismiss(&e->bot, hurried) || atomic_load(&e->was_cut_off))
            complain(warning);
    }
    return status == PARLOR_ECANCELED ? FAIL(error, "interrupted before all the games were played")
                                      : status;
}

static int run(cli *c, parlor_error *error) {
    field f = {.computers = cli_computers(c), .game = cli_game(c, error)};
    if (!f.game || cli_take_game_flags(c, f.game, error) < 0)
        return PARLOR_EINVAL;
    f.listed = json_array();
    arena a = {.terms = {.cancelled = cli_catch_interrupts()}, .log = -1};
    int status;
    if ((status = enter_all(c, &f, &a, error)) == 0 &&
        (status = read_terms(c, &f, &a, error)) == 0 &&
        (status = ready_players(&f, &a, error)) == 0 && (status = open_log(c, &a, error)) == 0)
        status = hold(c, &a, error);
    if (a.log >= 0)
        close(a.log);
    computers_free(&f.computers);
    free(a.entrants);
    json_decref(f.listed);
    return status;
}

const subcommand arena_subcommand = {
    .name = "arena",
    .operands = "GAME",
    .fewest = 1,
    .most = 1,
    .summary = "Play many seeded games with computer players or bots, and report.",
    .purpose = FOR_AUTHORS,
    .flags = BOT_FLAGS "|player|effort|seed|threads|log|json",
    .kinds = KIND(PARLOR_GAME),
    .options = options,
    .examples = "  parlor arena 2048 --games 200\n"
                "  parlor arena 2048 --bot 'python3 bot.py' --player random   on the same seeds\n"
                "  parlor arena 2048 --entrants class.txt --csv               a tournament\n",
    .run = run,
};
