/* parlor stats [GAME]. The progress plugin answers, from the ledger and its reviews. */
#include "cli/records.h"
#include "cli/subcommands/subcommands.h"
#include "kit/base/text.h"
#include "kit/teaching/progress_text.h"

#include <stdlib.h>

enum { WIDTH = 78 };

static const parlor_option options[] = {
    {"review-all", NULL, NULL, NULL, "first review every game that waits, however long it takes",
     0},
    {0},
};

typedef struct asking {
    const char *game;
    char *rows;
} asking;

static int ask(cli *c, void *statistics, void *user, parlor_error *error) {
    static const atomic_bool never = false;
    parlor_statistics *s = statistics;
    asking *a = user;
    return s->summarise(s, a->game, settings_flag(&c->settings, "name"),
                        cli_switch(c, "review-all"), &never, &a->rows, error);
}

static void add_pages(buffer *out, const json_t *rows, const char *name) {
    bool waits = false, unicode = cli_shows_unicode();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        buffer_add(out, i ? "\n\n" : "");
        progress_add_title(out, row);
        buffer_add(out, "\n");
        progress_add_page(out, row, WIDTH, unicode);
        waits |= json_number_at(row, "unreviewed") > 0;
    }
    if (waits)
        buffer_add(out, "\nGames are reviewed while Parlor is open, or now with --review-all.\n");
    if (!json_array_size(rows))
        buffer_print(out, "No finished games%s%s yet. Practice does not count.\n",
                     name ? " by " : "", name ? name : "");
}

static int run(cli *c, parlor_error *error) {
    asking a = {0};
    const char *name;
    if (cli_player_name(c, &name, error) < 0 || cli_game_filter(c, &a.game, error) < 0)
        return PARLOR_EINVAL;
    int status = cli_with_extension(c, "progress", PARLOR_STATISTICS, ask, &a, error);
    if (status < 0)
        return status;
    buffer out = {0};
    json_t *rows = cli_switch(c, "json") ? NULL : json_loads(a.rows, 0, NULL);
    if (rows)
        add_pages(&out, rows, settings_flag(&c->settings, "name"));
    else
        buffer_print(&out, "%s\n", a.rows);
    json_decref(rows);
    free(a.rows);
    return cli_print(&out, error);
}

const subcommand stats_subcommand = {
    .name = "stats",
    .operands = "[GAME]",
    .most = 1,
    .summary = "Show how each player's games have gone, week by week.",
    .purpose = FOR_IMPROVING,
    .flags = "name|json|database",
    .options = options,
    .examples = "  parlor stats\n"
                "  parlor stats 2048 --name ada --json\n",
    .run = run,
};
