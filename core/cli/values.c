/* Flags that several subcommands read in the same way. */
#include "cli/cli.h"
#include "kit/text.h"
#include "rules/chance.h"
#include "rules/setup.h"

#include <signal.h>

const char *cli_value(const cli *c, const char *name) {
    const char *value = settings_get(&c->settings, name);
    const parlor_option *option = option_find(c->subcommand->options, name);
    return value || !option ? value : option->fallback;
}

const parlor_plugin *cli_game(cli *c, parlor_error *error) {
    char name[64];
    cli_game_name(c, name, sizeof name);
    return catalog_find(&c->plugins, name, PARLOR_GAME, error);
}

roster cli_roster(cli *c) {
    return (roster){&c->plugins, c->settings.data_folder, c->settings.share_folder, NULL};
}

int cli_threads(const cli *c, int *threads, parlor_error *error) {
    const char *text = cli_value(c, "threads");
    uint64_t number = uv_available_parallelism();
    int status = text ? number_option("threads", text, 1, 1024, &number, error) : 0;
    *threads = (int)number;
    return status;
}

int cli_seed(const cli *c, uint64_t *seed, parlor_error *error) {
    const char *text = cli_value(c, "seed");
    *seed = chance_fresh_seed();
    return text ? number_option("seed", text, 0, UINT64_MAX, seed, error) : 0;
}

static atomic_bool interrupted; /* a signal handler can reach nothing else */

static void on_interrupt(int number) {
    atomic_store(&interrupted, true);
}

const atomic_bool *cli_catch_interrupts(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        sigaction(endings[i],
                  &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART}, NULL);
    return &interrupted;
}
