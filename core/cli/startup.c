#include "cli/startup.h"

#include "cli/own_bot.h"
#include "host/commands/commands.h"
#include "host/host.h"
#include "host/kinds/mirrored.h"
#include "host/kinds/replayed.h"
#include "host/loop/services.h"
#include "host/site/service.h"
#include "host/tables/playback.h"
#include "kit/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const parlor_plugin *with_flag(const startup *l, uint32_t flag) {
    for (size_t i = 0; i < l->count; i++)
        if (l->services[i]->service->flags & flag)
            return l->services[i];
    return NULL;
}

static bool includes(const startup *l, const char *name) {
    for (size_t i = 0; i < l->count; i++)
        if (str_equal(l->services[i]->name, name))
            return true;
    return false;
}

static int add(startup *l, const parlor_plugin *plugin, parlor_error *error) {
    if (!plugin)
        return PARLOR_EFAIL;
    if (includes(l, plugin->name))
        return 0;
    const parlor_plugin *rival = with_flag(l, plugin->service->flags & PARLOR_SERVICE_CONSOLE);
    if (rival)
        return INVALID(error, "%s and %s both need standard input and output; choose one",
                       rival->name, plugin->name);
    if (l->count == COUNT_OF(l->services))
        return INVALID(error, "at most %zu frontends can run at once", COUNT_OF(l->services));
    l->services[l->count++] = plugin;
    l->flags |= plugin->service->flags;
    return 0;
}

static int add_own(cli *c, startup *l, const char *name, parlor_error *error) {
    return add(l, catalog_find(&c->plugins, name, PARLOR_SERVICE, error), error);
}

static int refuse_frontend(cli *c, const char *name, parlor_error *error) {
    buffer names = {0};
    catalog_names(&c->plugins, "frontend", &names);
    set_error(error, "unknown frontend '%.60s'", name);
    choice_offer(error, buffer_text(&names), name);
    set_error(error, "%s, or give a plugin's path (no %.60s.so is among those in %s)",
              error->message, name, c->plugins.home);
    buffer_free(&names);
    return PARLOR_EINVAL;
}

int cli_find_frontend(cli *c, char *name, const parlor_plugin **found, parlor_error *error) {
    bool is_path = strchr(name, '/') != NULL;
    if (!is_path)
        text_lower(name);
    if (!is_path && !catalog_knows(&c->plugins, name))
        return refuse_frontend(c, name, error);
    const parlor_plugin *plugin = is_path ? catalog_open(&c->plugins, name, error)
                                          : catalog_find(&c->plugins, name, PARLOR_ANY_KIND, error);
    if (plugin && !str_equal(plugin_kind_name(plugin), "frontend"))
        return INVALID(error, "%s is a %s, not a frontend", name, plugin_kind_name(plugin));
    *found = plugin;
    return plugin ? 0 : PARLOR_EFAIL;
}

static int add_named(cli *c, startup *l, char *name, parlor_error *error) {
    const parlor_plugin *plugin = NULL;
    int status = cli_find_frontend(c, name, &plugin, error);
    return status < 0 ? status : add(l, plugin, error);
}

static int add_listed(cli *c, startup *l, parlor_error *error) {
    const char *setting = settings_get(&c->settings, "frontend");
    if (!setting)
        return 0;
    char *list = str_copy(setting);
    int status = 0;
    for (char *rest = list; rest && status == 0;)
        status = add_named(c, l, text_trim(strsep(&rest, ",")), error);
    free(list);
    return status;
}

static int add_implied(cli *c, startup *l, parlor_error *error) {
    const char *name;
    json_t *value;
    json_object_foreach (c->settings.flags, name, value) {
        const parlor_plugin *owner;
        const parlor_option *option = cli_find_option(c, name, &owner);
        if (option && (option->flags & PARLOR_OPTION_IMPLIES) && owner->kind == PARLOR_SERVICE &&
            add(l, owner, error) < 0)
            return PARLOR_EINVAL;
    }
    return 0;
}

static int add_default_frontend(cli *c, startup *l, unsigned how, parlor_error *error) {
    bool typed = (how & STARTUP_INPUT_TAKEN) || isatty(STDIN_FILENO);
    if (!typed || !isatty(STDOUT_FILENO))
        return add_own(c, l, "stdio", error);
    bool dumb = str_equal(getenv("TERM"), "dumb");
    l->lacks_tty = !dumb && !catalog_knows(&c->plugins, "tty");
    return add_own(c, l, dumb || l->lacks_tty ? "plain" : "tty", error);
}

static int add_servers(cli *c, startup *l, parlor_error *error) {
    const parlor_plugin *local = with_flag(l, PARLOR_SERVICE_CONSOLE);
    if (local)
        return INVALID(error,
                       "a host has no game of its own to show in %s; use parlor join or "
                       "parlor watch",
                       local->name);
    if (settings_get(&c->settings, "frontend"))
        return 0;
    size_t asked_for = 0;
    for (size_t i = 0; i < l->count; i++)
        asked_for += (l->services[i]->service->flags &
                      (PARLOR_SERVICE_FRONTEND | PARLOR_SERVICE_KEEPER)) == PARLOR_SERVICE_FRONTEND;
    l->first_spare = l->count;
    int status = add_own(c, l, "spectator", error);
    if (status == 0 && catalog_knows(&c->plugins, "web"))
        status = add_own(c, l, "web", error);
    l->end_of_spares = asked_for ? l->count : 0;
    return status;
}

/* A recording can do without them: they only matter if someone takes it over. */
static int add_keeper(cli *c, startup *l, const char *name, const char *off, unsigned how,
                      parlor_error *error) {
    if (cli_switch(c, off) || add_own(c, l, name, error) == 0 || !(how & STARTUP_LIVE))
        return 0;
    return FAIL(error, "%s (or play with --%s)", error->message, off);
}

static void add_progress(cli *c, startup *l) {
    parlor_error unused; /* a game can do without it */
    if (catalog_knows(&c->plugins, "progress"))
        add_own(c, l, "progress", &unused);
}

static int add_site(cli *c, startup *l, parlor_error *error) {
    static const char *const for_files[] = {"no-log", "no-scores", "log", "log-budget"};
    for (size_t i = 0; i < COUNT_OF(for_files); i++)
        if (settings_flag(&c->settings, for_files[i]))
            return INVALID(error, "--%s does not go with --database, which keeps every game",
                           for_files[i]);
    if (includes(l, "logger"))
        return INVALID(error, "the logger does not go with --database, which keeps the logs");
    int status = add(l, cli_database_plugin(c, error), error);
    if (status == 0)
        status = add(l, &site_plugin, error);
    if (status == 0 && catalog_knows(&c->plugins, "club"))
        status = add_own(c, l, "club", error);
    if (status == 0)
        add_progress(c, l);
    return status;
}

/* Without scores it still finds games in the logs, but a host has no club. */
static int add_ledger(cli *c, startup *l, unsigned how, parlor_error *error) {
    if (cli_switch(c, "no-scores") && includes(l, "logger"))
        add_own(c, l, "scores", error);
    int status = add_keeper(c, l, "scores", "no-scores", how, error);
    bool has_club = (how & STARTUP_SERVING) && !cli_switch(c, "no-scores") &&
                    c->settings.data_folder && catalog_knows(&c->plugins, "club");
    if (status == 0 && has_club)
        status = add_own(c, l, "club", error);
    if (status == 0)
        add_progress(c, l);
    return status;
}

int startup_choose(cli *c, startup *l, unsigned how, parlor_error *error) {
    *l = (startup){0};
    int status = add_listed(c, l, error);
    if (status == 0)
        status = add_implied(c, l, error);
    if (status == 0 && settings_flag(&c->settings, "no-log") && includes(l, "logger"))
        return INVALID(error, "--no-log contradicts --log and the logger frontend; give one");
    if (status == 0 && (how & STARTUP_SERVING))
        status = add_servers(c, l, error);
    else if (status == 0 && !(l->flags & PARLOR_SERVICE_PRESENTS))
        status = add_default_frontend(c, l, how, error);
    if (status == 0 && settings_flag(&c->settings, "bot"))
        status = add(l, &own_bot_plugin, error);
    /* Unlike a frontend, this one is also started by a line in config.ini. */
    if (status == 0 && (how & STARTUP_SERVING) && settings_get(&c->settings, "metrics"))
        status = add_own(c, l, "metrics", error);
    if (status == 0 && cli_database(c))
        return add_site(c, l, error);
    if (status == 0)
        status = add_keeper(c, l, "logger", "no-log", how, error);
    if (status == 0 && catalog_knows(&c->plugins, "scores"))
        return add_ledger(c, l, how, error);
    l->lacks_scores = (how & STARTUP_LIVE) && !cli_switch(c, "no-scores");
    return status;
}

int startup_open(cli *c, const startup *l, unsigned how, core **opened, parlor_error *error) {
    const char *name;
    int is_chosen = cli_player_name(c, &name, error);
    if (is_chosen < 0)
        return is_chosen;
    /* With nobody looking there is no reason to dawdle. */
    double speed = l->flags & PARLOR_SERVICE_RESUMES ? 1 : 0;
    const char *pace = settings_get(&c->settings, "speed");
    if (pace && speed_parse(pace, &speed, error) < 0)
        return PARLOR_EINVAL;
    limits caps = {0};
    if (limits_read(&caps, &c->settings, error) < 0)
        return PARLOR_EINVAL;
    core *k = *opened = host_open(&c->plugins, &c->settings, how & STARTUP_SERVING);
    host_catch_signals(k);
    k->limits = caps;
    k->autoplay_speed = speed;
    PRINT(k->name, "%s", name);
    k->has_chosen_name = is_chosen;
    k->lingers = l->flags & PARLOR_SERVICE_LINGERS;
    k->has_screen = l->flags & PARLOR_SERVICE_SCREEN;
    k->input_taken = how & STARTUP_INPUT_TAKEN;
    return 0;
}

/* What can refuse to start goes before what writes files, and the screen goes last. */
static int stage_of(const parlor_plugin *plugin) {
    uint32_t flags = plugin->service->flags;
    return flags & PARLOR_SERVICE_SCREEN   ? 3
           : flags & PARLOR_SERVICE_LATE   ? 2
           : flags & PARLOR_SERVICE_KEEPER ? 1
                                           : 0;
}

int startup_start(core *c, const startup *l, parlor_error *error) {
    for (int stage = 0; stage < 4; stage++)
        for (size_t i = 0; i < l->count; i++) {
            int status = stage_of(l->services[i]) == stage
                             ? service_start(service_enlist(c, l->services[i]), error)
                             : 0;
            if (status == PARLOR_EFAIL && i >= l->first_spare && i < l->end_of_spares)
                notice_add(c, PARLOR_EVENT_WARNING, error->message);
            else if (status < 0)
                return status;
        }
    if (l->lacks_tty)
        notice_add(c, PARLOR_EVENT_WARNING,
                   "the tty plugin is not installed, so this is the plain frontend");
    if (l->lacks_scores)
        notice_add(
            c, PARLOR_EVENT_WARNING,
            "the scores plugin is not installed, so no scores are kept and there is no history");
    host_greet_clients(c);
    return 0;
}

int startup_run(core *c, int status, const parlor_error *error) {
    if (status < 0) {
        c->exit_status = status == PARLOR_EINVAL ? EXIT_USAGE : EXIT_FAILURE;
        parlor_error told = *error;
        if (status == PARLOR_EINVAL)
            settings_blame(c->settings, &told);
        notice_failure(c, told.message);
        core_quit(c);
    }
    return host_run(c);
}

int startup_show(cli *c, const char *source, const char *argument, int descriptor,
                 parlor_error *error) {
    const parlor_plugin *plugin = catalog_find(&c->plugins, source, PARLOR_SERVICE, error);
    unsigned how = str_equal(argument, "-") ? STARTUP_INPUT_TAKEN : 0;
    startup l;
    core *k;
    int status = plugin ? startup_choose(c, &l, how, error) : PARLOR_EFAIL;
    if (status < 0 || (status = startup_open(c, &l, how, &k, error)) < 0)
        return status;
    k->main =
        table_open(k, plugin->service->relay ? &mirrored_kind : &replayed_kind, PARLOR_LOCAL_TABLE);
    own_bot_bring(c, k, NULL);
    playback_open(k->main, settings_get(&c->settings, "speed") ? k->autoplay_speed : 1);
    status = source_start(plugin, k->main, argument, descriptor, error);
    if (status == 0)
        status = startup_start(k, &l, error);
    if (status == 0 && !k->visitor)
        remember_name_flag(k);
    return startup_run(k, status, error);
}
