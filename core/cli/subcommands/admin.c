/* parlor admin VERB OPERAND. Each verb is done by a plugin, through parlor/admin.h. */
#include "cli/subcommands/subcommands.h"
#include "host/host.h"
#include "host/loop/services.h"
#include "kit/base/text.h"

#include <parlor/admin.h>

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
    {0},
};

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
    if (v->name && (c->operand_count < 2 || !*c->operands[1]))
        return INVALID(error, "%s is missing; usage: parlor admin %s %s", v->operand, v->name,
                       v->operand);
    return v->name ? 0 : PARLOR_EINVAL;
}

static int start_plugins(cli *c, core *k, const subcommand_verb *v, parlor_admin **admin,
                         parlor_error *error) {
    const char *names = v->plugins;
    for (char name[32]; choice_next(&names, name, sizeof name);) {
        if (!catalog_knows(&c->plugins, name))
            return FAIL(error, "parlor admin %s needs the %s plugin, which is not installed",
                        v->name, name);
        const parlor_plugin *plugin = catalog_find(&c->plugins, name, PARLOR_SERVICE, error);
        service *s = plugin ? service_enlist(k, plugin) : NULL;
        int status = s ? service_start(s, error) : PARLOR_EFAIL;
        if (status < 0)
            return status;
        const parlor_service *calls = plugin->service;
        *admin = plugin->abi_minor >= 1 && calls->extension
                     ? calls->extension(s->instance, PARLOR_ADMIN)
                     : NULL;
    }
    return *admin ? 0 : FAIL(error, "no plugin here can %s; install Parlor again", v->name);
}

static int run(cli *c, parlor_error *error) {
    const subcommand_verb *v;
    if (find_verb(c, &v, error) < 0)
        return PARLOR_EINVAL;
    if (!c->settings.data_folder)
        return FAIL(error, "cannot find the data folder: neither HOME nor XDG_DATA_HOME is set");
    core *k = host_open(&c->plugins, &c->settings, false);
    parlor_admin *admin = NULL;
    int status = start_plugins(c, k, v, &admin, error);
    if (status == 0)
        status = admin->run(admin, v->name, c->operands[1], error);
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
    .operands = "VERB OPERAND",
    .most = 2,
    .summary = "Look after a host's data and accounts.",
    .flags = "",
    .verbs = verbs,
    .examples = "  parlor admin backup club.tar.gz\n"
                "  parlor admin ban Mallory\n",
    .run = run,
};
