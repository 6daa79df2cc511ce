/* parlor serve */
#include "cli/moved.h"
#include "cli/startup.h"
#include "cli/subcommands/subcommands.h"
#include "host/lobby/restoring.h"
#include "host/loop/vitals.h"
#include "host/tables/play.h"
#include "kit/disk/claims.h"
#include "kit/disk/files.h"

#include <malloc.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static void raise_descriptor_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) < 0)
        return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

/* Left to itself, glibc raises this limit, and then keeps what a reading of all logs has freed. */
static void give_back_large_blocks(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
}

/* What is otherwise read at its first use would be read on the loop, for some guest's command. */
static void read_files_early(catalog *plugins) {
    for (size_t i = 0; i < plugins->count; i++)
        catalog_at(plugins, i);
    tzset();
}

static int serve(cli *c, parlor_error *error) {
    raise_descriptor_limit();
    give_back_large_blocks();
    startup l;
    core *k;
    int status = startup_choose(c, &l, STARTUP_LIVE | STARTUP_SERVING, error);
    if (status < 0 || (status = startup_open(c, &l, STARTUP_SERVING, &k, error)) < 0)
        return status;
    read_files_early(&c->plugins);
    moved_warn(c, k);
    status = startup_start(k, &l, error);
    table *t; /* that a service has resumed */
    for (size_t slot = 0; status == 0 && (t = table_next(k, &slot));)
        if (t->match.setup.game)
            play_resume(t);
    if (status == 0) {
        restoring_begin(k);
        vitals_watch(k);
    }
    return startup_run(k, status, error);
}

/* Trouble with the folder is told by those who write to it. */
static int run(cli *c, parlor_error *error) {
    const char *folder = cli_database(c) ? NULL : c->settings.data_folder;
    if (folder && !(cli_switch(c, "no-log") && cli_switch(c, "no-scores")))
        make_folders(folder, error);
    int entered = folder ? folder_enter(folder, FOLDER_HOST) : -1;
    if (entered < 0)
        return serve(c, error);
    int status =
        folder_has_other(entered, FOLDER_RESTORER)
            ? FAIL(error, "a backup is being restored in %s; start the host afterwards", folder)
            : serve(c, error);
    close(entered);
    return status;
}

const subcommand serve_subcommand = {
    .name = "serve",
    .operands = "",
    .summary = "Host many tables, for players and watchers.",
    .purpose = FOR_COMPANY,
    .is_server = true,
    .flags = "frontend|player|no-log|no-scores|database",
    .kinds = KIND(PARLOR_SERVICE),
    .options = limit_options,
    .examples = "  parlor serve\n"
                "  parlor serve --listen 0.0.0.0:2048 --log-budget 500\n"
                "  parlor serve --database postgresql://parlor@db.example.org/parlor\n",
    .run = run,
};
