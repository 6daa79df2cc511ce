/* parlor admin VERB OPERAND. Each verb is done by a plugin, through parlor/admin.h. */
#include "cli/moved.h"
#include "cli/subcommands/subcommands.h"
#include "host/host.h"
#include "host/loop/services.h"
#include "kit/base/text.h"
#include "kit/disk/claims.h"
#include "kit/disk/logs.h"

#include <errno.h>
#include <parlor/admin.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const subcommand_verb verbs[] = {
    {"backup", "FILE", "copy results, accounts and logs into FILE; safe beside a running host",
     "backup"},
    {"restore", "FILE", "put a backup in place and keep what was there aside; stop the host first",
     "backup"},
    {"ban", "NAME", "sign that account out, resign its games in play, and refuse its keys",
     "scores|club"},
    {"unban", "NAME", "let that account in again", "scores|club"},
    {"new-key", "NAME", "print a new key for an account whose keys are lost", "scores|club"},
    {"void", "ID", "make that game count for nobody", "scores|club"},
    {"import", "", "move this data folder's games and accounts to the site of --database",
     "scores|postgres|club|progress"},
    {0},
};

enum { MOST_PLUGINS = 4 };

static int find_verb(const cli *c, const subcommand_verb **found, parlor_error *error) {
    const char *name = c->operand_count ? c->operands[0] : "";
    buffer names = {0};
    for (*found = verbs; (*found)->name && !str_equal((*found)->name, name); ++*found)
        buffer_join(&names, "|", (*found)->name);
    const subcommand_verb *v = *found;
    if (!v->name) {
        if (c->operand_count)
            set_error(error, "unknown verb '%.60s'", name);
        else
            set_error(error, "parlor admin needs a verb");
        choice_offer(error, buffer_text(&names), name);
    }
    buffer_free(&names);
    if (v->name && !*v->operand && c->operand_count > 1)
        return INVALID(error, "unexpected '%.60s'; usage: parlor admin %s --database URL",
                       c->operands[1], v->name);
    if (v->name && *v->operand && (c->operand_count < 2 || !*c->operands[1]))
        return INVALID(error, "%s is missing; usage: parlor admin %s %s", v->operand, v->name,
                       v->operand);
    return v->name ? 0 : PARLOR_EINVAL;
}

/* On a site, its keeper takes the place of the data folder's ledger. */
static int choose_plugins(cli *c, const subcommand_verb *v, const char **names,
                          parlor_error *error) {
    bool imports = choice_has(v->plugins, "postgres");
    *names = cli_database(c) && !imports ? "postgres|club" : v->plugins;
    if (imports && !cli_database(c))
        return INVALID(error, "parlor admin import needs --database URL");
    if (cli_database(c) && !choice_has(v->plugins, "club"))
        return INVALID(error, "%s is for a data folder; a database has pg_dump and pg_restore",
                       v->name);
    if (cli_database(c) && !cli_database_plugin(c, error))
        return PARLOR_EFAIL;
    if (!c->settings.data_folder && (imports || !cli_database(c)))
        return FAIL(error, "cannot find the data folder: neither HOME nor XDG_DATA_HOME is set");
    return 0;
}

/* Only an import is the work of several; the last that is started goes first. */
static int obey(cli *c, core *k, const subcommand_verb *v, const char *names, parlor_error *said) {
    parlor_admin *admins[MOST_PLUGINS];
    size_t count = 0;
    for (char name[32]; choice_next(&names, name, sizeof name);) {
        if (!catalog_knows(&c->plugins, name))
            return FAIL(said, "parlor admin %s needs the %s plugin, which is not installed",
                        v->name, name);
        const parlor_plugin *plugin = catalog_find(&c->plugins, name, PARLOR_SERVICE, said);
        service *s = plugin ? service_enlist(k, plugin) : NULL;
        int status = s ? service_start(s, said) : PARLOR_EFAIL;
        if (status < 0)
            return status;
        if ((admins[count] = service_extension(s, PARLOR_ADMIN)))
            count++;
    }
    if (!count)
        return FAIL(said, "no plugin here can %s; install Parlor again", v->name);
    buffer told = {0};
    int status = 0;
    for (size_t last = *v->operand ? count - 1 : 0; status == 0 && count-- > last;) {
        status =
            admins[count]->run(admins[count], v->name, *v->operand ? c->operands[1] : "", said);
        if (status == 0 && *said->message)
            buffer_join(&told, "\n", said->message);
    }
    if (status == 0)
        set_error(said, "%s", buffer_text(&told));
    buffer_free(&told);
    return status;
}

/* A host that went on with the folder would add what the database then lacks. */
static int check_folder(const char *folder, parlor_error *error) {
    int entered = folder_enter(folder, FOLDER_RESTORER);
    if (entered < 0)
        return FAIL(error, "cannot import %s: %s", folder, strerror(errno));
    bool is_in_use = folder_has_other(entered, FOLDER_HOST);
    close(entered);
    return is_in_use ? FAIL(error, "a host is running in %s; stop it first", folder) : 0;
}

static bool may_hold(const char *folder, const char *name) {
    char *path = str_format("%s/%s", folder, name);
    bool is_missing = access(path, F_OK) < 0 && errno == ENOENT;
    free(path);
    return !is_missing;
}

/* Starting the plugins would create their files in a folder that was named by mistake. */
static int check_hosted(const char *folder, parlor_error *error) {
    if (may_hold(folder, "club.db") || may_hold(folder, HOSTED_LOGS))
        return 0;
    return FAIL(error, "no host has kept anything in %s; XDG_DATA_HOME must be as the host has it",
                folder);
}

static int run(cli *c, parlor_error *error) {
    const subcommand_verb *v;
    const char *names;
    int status = find_verb(c, &v, error) < 0 ? PARLOR_EINVAL : choose_plugins(c, v, &names, error);
    if (status < 0 || (!*v->operand && (status = check_folder(c->settings.data_folder, error)) < 0))
        return status;
    bool is_order = *v->operand && choice_has(v->plugins, "club");
    if (is_order && !cli_database(c) && check_hosted(c->settings.data_folder, error) < 0)
        return PARLOR_EFAIL;
    core *k = host_open(&c->plugins, &c->settings, false);
    moved_warn(c, k);
    status = obey(c, k, v, names, error);
    if (status == 0 && !*v->operand)
        moved_mark(c);
    core_quit(k);
    int exit_status = host_run(k);
    if (status < 0)
        return status;
    buffer said = {0};
    text_add_safely(&said, error->message, true);
    buffer_add(&said, "\n");
    return cli_print(&said, error) < 0 ? PARLOR_EFAIL : exit_status;
}

const subcommand admin_subcommand = {
    .name = "admin",
    .operands = "VERB [OPERAND]",
    .most = 2,
    .summary = "Look after a host's data and accounts.",
    .purpose = FOR_COMPANY,
    .flags = "database",
    .verbs = verbs,
    .examples = "  parlor admin backup club.tar.gz\n"
                "  parlor admin ban Mallory\n"
                "  parlor admin import --database postgresql://parlor@db.example.org/parlor\n",
    .run = run,
};
