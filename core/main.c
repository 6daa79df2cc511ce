#include "cli/config.h"
#include "cli/subcommands/subcommands.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* If a standard descriptor is closed, the next file opened would take its number, and events or
 * messages would land in a log or the score file. Read-only, writing to it still fails. */
static void reserve_standard_descriptors(void) {
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            exit(EXIT_FAILURE);
}

static int run_subcommand(cli *c, parlor_error *error) {
    if (config_read(c, error) < 0)
        return PARLOR_EINVAL;
    int status = c->subcommand->run(c, error);
    if (status == PARLOR_EINVAL)
        settings_blame(&c->settings, error);
    return status;
}

static int run(cli *c, int argc, char **argv, parlor_error *error) {
    if (str_equal(argv[1], "--complete"))
        return cli_complete(c, argc - 2, argv + 2, error);
    if (str_equal(argv[1], "--roff"))
        return cli_manual(c, error);
    int status = cli_parse(c, argc, argv, error);
    if (status < 0)
        return status;
    if (cli_switch(c, "help"))
        return cli_help(c, error);
    if (!cli_switch(c, "version"))
        return run_subcommand(c, error);
    buffer text = {0};
    buffer_print(&text, "parlor %s\nplugin ABI %d.%d\n", PARLOR_VERSION, PARLOR_ABI_MAJOR,
                 PARLOR_ABI_MINOR);
    return cli_print(&text, error);
}

int main(int argc, char **argv) {
    reserve_standard_descriptors();
    /* Both are better met as a failed write. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    cli c = {.subcommands = subcommands,
             .subcommand = subcommands[0],
             .operands = mem_alloc((size_t)argc, sizeof(char *))};
    settings_open(&c.settings);
    settings_find_plugins(&c.settings, &c.plugins);

    parlor_error error;
    int status = run(&c, argc, argv, &error);
    if (status < 0)
        complain(error.message);

    catalog_free(&c.plugins);
    settings_free(&c.settings);
    free(c.operands);
    json_decref(c.entrants);
    return status >= 0 ? status : status == PARLOR_EINVAL ? EXIT_USAGE : EXIT_FAILURE;
}
