/* parlor import FILE... Each game becomes a log in the data folder, where the ledger finds it. */
#include "cli/records.h"
#include "cli/subcommands/subcommands.h"
#include "kit/base/text.h"
#include "kit/disk/files.h"
#include "kit/disk/logfile.h"
#include "kit/disk/logs.h"
#include "protocol/foreign.h"
#include "protocol/log_reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct importing {
    const char *player;
    bool has_failed;
} importing;

static int convert(cli *c, const char *path, const char *player, foreign_game *game,
                   parlor_error *error) {
    int fd = log_open(path, error);
    if (fd < 0)
        return PARLOR_EFAIL;
    const parlor_importer *importer = foreign_importer(&c->plugins, fd, -1);
    if (importer)
        return foreign_convert(&c->plugins, importer, log_title(path), fd, player, game, error);
    follower f = {.plugins = &c->plugins};
    bool is_own =
        follow_span(&f, &(log_span){.path = path, .fd = fd, .to = -1}, NULL, NULL, error) >= 0;
    follower_free(&f);
    close(fd);
    if (is_own)
        return FAIL(error,
                    "%s: this is a log of Parlor's own; to add it, copy it into %s/" LOCAL_LOGS,
                    log_title(path), c->settings.data_folder);
    return FAIL(error,
                "%s: not a recorded game in any format that Parlor reads; see parlor import --help",
                log_title(path));
}

static bool note_any(void *user, const parlor_record *record) {
    *(bool *)user = true;
    return false;
}

/* Returns 0, PARLOR_EFULL if the history has it already, or PARLOR_EFAIL. */
static int keep(const cli *c, parlor_ledger *ledger, const foreign_game *game,
                parlor_error *error) {
    parlor_search search = {
        .id = game->id, .flags = PARLOR_FIND_LOGGED, .patience = PARLOR_IN_FULL};
    bool is_known = false;
    if (ledger)
        ledger->games(ledger, &search, note_any, &is_known, error);
    if (is_known)
        return PARLOR_EFULL;
    char *folder = logs_folder(c->settings.data_folder);
    char *path = str_format("%s/imported-%s" LOG_ENDING, folder, game->id);
    buffer text = {0};
    int fd =
        make_folders(folder, error) < 0 ||
                log_copy_span(&(log_span){.path = path, .fd = game->fd, .to = -1}, &text, error) < 0
            ? PARLOR_EFAIL
            : logfile_create(path, &text, error);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    buffer_free(&text);
    free(path);
    free(folder);
    return MIN(fd, 0);
}

static int report(const char *path, const foreign_game *game, bool is_new, parlor_error *error) {
    buffer out = {0};
    text_add_safely(&out, log_title(path), false);
    buffer_print(&out, ": %s as %s, %" PRIu64 " %s, %" PRId64 " points\n",
                 is_new ? "imported" : "already in the history", game->id, game->moves,
                 game->moves == 1 ? "move" : "moves", game->score);
    return cli_print(&out, error);
}

static int import_all(cli *c, void *ledger, void *user, parlor_error *error) {
    importing *x = user;
    for (size_t i = 0; i < c->operand_count; i++) {
        foreign_game game;
        int status = convert(c, c->operands[i], x->player, &game, error);
        if (status > 0)
            complain(error->message);
        if (status >= 0) {
            status = keep(c, ledger, &game, error);
            close(game.fd);
        }
        x->has_failed |= status == PARLOR_EFAIL;
        if (status == PARLOR_EFAIL)
            complain(error->message);
        else if (report(c->operands[i], &game, status == 0, error) < 0)
            return PARLOR_EFAIL;
    }
    return 0;
}

static int run(cli *c, parlor_error *error) {
    importing x = {0};
    if (cli_player_name(c, &x.player, error) < 0)
        return PARLOR_EINVAL;
    if (!c->settings.data_folder)
        return FAIL(error, "cannot find the data folder: neither HOME nor XDG_DATA_HOME is set");
    int status = catalog_knows(&c->plugins, "scores") ? cli_with_ledger(c, import_all, &x, error)
                                                      : import_all(c, NULL, &x, error);
    return status < 0 ? status : x.has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

const subcommand import_subcommand = {
    .name = "import",
    .operands = "FILE...",
    .fewest = 1,
    .most = SIZE_MAX,
    .summary = "Copy games from 2048verse or the Android app into the history.",
    .flags = "name",
    .examples = "  parlor import replay.txt        a replay from 2048verse\n"
                "  parlor import *.game2048.json   records of andstatus/game2048\n",
    .run = run,
};
