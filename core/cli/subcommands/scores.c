/* parlor scores [GAME]. The scores plugin answers, so that the program needs no SQLite; or, with
 * --host, another host does. */
#include "cli/records.h"
#include "cli/subcommands/far_host.h"
#include "cli/subcommands/subcommands.h"
#include "kit/base/text.h"
#include "protocol/score_list.h"

#include <string.h>

static const parlor_option options[] = {
    {"host", "HOST", NULL, NULL, "ask a host, at HOST[:PORT] or https://SITE", 0},
    {"period", "PERIOD", "today|week|all", NULL, "show that host's leaders of this period", 0},
    {0},
};

static int list_scores(cli *c, void *ledger, void *user, parlor_error *error) {
    score_list *list = user;
    list->ledger = ledger;
    return cli_switch(c, "json") ? score_list_add_json(list, error)
                                 : score_list_add_text(list, error);
}

static int show_own(cli *c, parlor_error *error) {
    score_list list = {.search.patience = PARLOR_IN_FULL, .drain = cli_print_some};
    int status = cli_game_filter(c, &list.search.game, error);
    if (status == 0)
        status = cli_with_ledger(c, list_scores, &list, error);
    buffer_add(&list.out, "\n");
    if (status == 0)
        return cli_print(&list.out, error);
    buffer_free(&list.out);
    return status;
}

static int show_answer(cli *c, const char *address, const json_t *answer, const char *text,
                       parlor_error *error) {
    const char *name = json_text_at(answer, "event");
    if (str_equal(json_text_at(answer, "code"), "unknown-command") && cli_value(c, "period"))
        return FAIL(error,
                    "%s has no leaders by period, and may run Parlor 1.0; leave --period out",
                    address);
    if (str_equal(name, "error"))
        return FAIL(error, "%s says: %.300s", address, text);
    json_t *rows = json_object_get(answer, name);
    if (!json_is_array(rows))
        return FAIL(error, "%s answers with no list of %s", address, name);
    buffer out = {0};
    if (cli_switch(c, "json"))
        json_add(&out, json_incref(rows), 0);
    else
        text_add_safely(&out, text, true);
    buffer_add(&out, "\n");
    return cli_print(&out, error);
}

/* A host has no scores for a game that it lacks, too, so an empty list is looked into. */
static bool lacks_game(cli *c, const char *address, const char *game) {
    far_answer answer = {0};
    parlor_error unused;
    far_host_ask(c, address, "games", &answer, &unused);
    const json_t *games = json_object_get(answer.line, "games");
    bool lacks = json_is_array(games);
    for (size_t i = 0; i < json_array_size(games); i++)
        lacks &= !str_equal(json_text_at(json_array_get(games, i), "game"), game);
    json_decref(answer.line);
    buffer_free(&answer.text);
    return lacks;
}

/* `game` may be "". */
static int show_hosts(cli *c, const char *address, const char *game, parlor_error *error) {
    const char *period = cli_value(c, "period");
    if (game[strspn(game, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        return INVALID(error, "'%.40s' cannot be the name of a game", game);
    char command[128];
    if (period)
        PRINT(command, "leaders %s %s", *game ? game : DEFAULT_GAME, period);
    else
        PRINT(command, "scores %s", game);
    far_answer answer = {0};
    int status = far_host_ask(c, address, command, &answer, error);
    const json_t *scores = json_object_get(answer.line, "scores");
    if (status == 0 && *game && scores && !json_array_size(scores) && lacks_game(c, address, game))
        status = FAIL(error, "%s has no game '%s'", address, game);
    if (status == 0)
        status = show_answer(c, address, answer.line, buffer_text(&answer.text), error);
    json_decref(answer.line);
    buffer_free(&answer.text);
    return status;
}

static bool names_a_host(const cli *c, const char *word) {
    return !catalog_knows(&c->plugins, word) &&
           (strpbrk(word, ".:") || str_equal(word, "localhost"));
}

static int run(cli *c, parlor_error *error) {
    const char *address = cli_value(c, "host");
    char game[64] = "";
    if (c->operand_count)
        cli_game_name(c, game, sizeof game);
    if (!settings_flag(&c->settings, "host") && names_a_host(c, game))
        return show_hosts(c, c->operands[0], "", error);
    if (address)
        return show_hosts(c, address, game, error);
    if (settings_flag(&c->settings, "period"))
        return INVALID(error, "--period is for a host's leaders; add --host HOST");
    return show_own(c, error);
}

const subcommand scores_subcommand = {
    .name = "scores",
    .operands = "[GAME]",
    .most = 1,
    .summary = "Show best scores and tallies.",
    .flags = "json|database",
    .options = options,
    .examples = "  parlor scores\n"
                "  parlor scores --json\n"
                "  parlor scores 2048 --host https://example.org --period week\n",
    .run = run,
};
