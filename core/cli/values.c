/* Flags and operands that several subcommands read in the same way. */
#include "cli/cli.h"
#include "kit/base/days.h"
#include "kit/base/secrets.h"
#include "kit/base/text.h"
#include "kit/disk/files.h"
#include "kit/rules/position.h"
#include "match/chance.h"
#include "match/setup.h"

#include <inttypes.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *cli_value(const cli *c, const char *name) {
    const char *value = settings_get(&c->settings, name);
    const parlor_option *option = option_find(c->subcommand->options, name);
    option = option ? option : option_find(cli_options, name);
    return value || !option ? value : option->fallback;
}

void cli_game_name(const cli *c, char *name, size_t size) {
    const char *chosen = c->operand_count ? c->operands[0] : settings_get(&c->settings, "game");
    print_into(name, size, "%s", chosen ? chosen : DEFAULT_GAME);
    text_lower(name);
}

const parlor_plugin *cli_game(cli *c, parlor_error *error) {
    char name[64];
    cli_game_name(c, name, sizeof name);
    return catalog_find(&c->plugins, name, PARLOR_GAME, error);
}

int cli_read_position(json_t *values, const char *name, parlor_error *error) {
    const char *value = json_text_at(values, name);
    size_t word = strspn(value, "abcdefghijklmnopqrstuvwxyz");
    size_t prefix = word && value[word] == ':' ? word + 1 : 0;
    if (value[prefix] != '@')
        return 0;
    buffer text = {0};
    int status = read_text_file(value + prefix + 1, &text, error);
    char *whole = str_format("%.*s%s\n", (int)prefix, value, buffer_text(&text));
    if (status == 0)
        json_put(values, name, json_string_nocheck(whole));
    free(whole);
    buffer_free(&text);
    return status;
}

static bool takes_position(const parlor_plugin *game, const char *name, const json_t *text) {
    json_t *alone = json_pack("{sO}", name, text);
    setup chosen;
    game_state state;
    parlor_error unused;
    bool taken = setup_choose(&chosen, game, object_option, alone, &state, &unused) > 0;
    json_decref(alone);
    return taken;
}

bool cli_position_is_foreign(cli *c, const parlor_plugin *game, json_t *values, bool if_unsound) {
    parlor_error unused;
    const parlor_option *option = position_option(game);
    if (!option || !json_object_get(values, option->name) || str_equal(game->name, DEFAULT_GAME))
        return false;
    const parlor_plugin *usual = catalog_find(&c->plugins, DEFAULT_GAME, PARLOR_GAME, &unused);
    if (!usual || !game_option(usual, option->name))
        return false;
    if (cli_read_position(values, option->name, &unused) < 0)
        return if_unsound;
    const json_t *text = json_object_get(values, option->name);
    return !takes_position(game, option->name, text) &&
           (if_unsound || takes_position(usual, option->name, text));
}

static int take_game_flags(cli *c, const parlor_plugin *game, parlor_error *error) {
    bool plays_here = c->subcommand == c->subcommands[0]; /* then config.ini has been settled */
    if (!plays_here && cli_position_is_foreign(c, game, c->settings.config, true))
        json_object_del(c->settings.config, position_option(game)->name);
    const char *name;
    json_t *value;
    json_object_foreach (c->settings.flags, name, value) {
        const parlor_plugin *owner;
        const parlor_option *own = game_option(game, name);
        cli_find_option(c, name, &owner);
        if (!own &&
            (owner ? owner->kind == PARLOR_GAME : option_find(seating_options, name) != NULL))
            return INVALID(error, "--%s is not an option of %s; see parlor help %s", name,
                           game->name, game->name);
        if (own && (own->flags & PARLOR_OPTION_POSITION) &&
            cli_read_position(c->settings.flags, name, error) < 0)
            return INVALID(error, "--%s: %s", name, error->message);
    }
    return 0;
}

static int take_daily(cli *c, parlor_error *error) {
    bool seeded = settings_flag(&c->settings, "seed") != NULL;
    if (seeded && settings_flag(&c->settings, "daily"))
        return INVALID(error, "--seed and --daily contradict each other; give one");
    if (seeded || !cli_switch(c, "daily"))
        return 0;
    char seed[16];
    PRINT(seed, "%d", day_of(unix_milliseconds()));
    settings_set_flag(&c->settings, "seed", seed);
    return 0;
}

int cli_take_game_flags(cli *c, const parlor_plugin *game, parlor_error *error) {
    return take_game_flags(c, game, error) < 0 ? PARLOR_EINVAL : take_daily(c, error);
}

computers cli_computers(cli *c) {
    return (computers){&c->plugins, c->settings.data_folder, c->settings.share_folder, NULL};
}

int cli_threads(const cli *c, int *threads, parlor_error *error) {
    const char *text = cli_value(c, "threads");
    uint64_t number = uv_available_parallelism();
    int status = text ? number_option("threads", text, 1, 1024, &number, error) : 0;
    *threads = (int)number;
    return status;
}

int cli_effort(const cli *c, int *effort, parlor_error *error) {
    const char *text = cli_value(c, "effort");
    uint64_t percent = USUAL_EFFORT;
    int status = text ? number_option("effort", text, 1, 100000, &percent, error) : 0;
    *effort = (int)percent;
    return status;
}

int cli_seed(const cli *c, uint64_t *seed, parlor_error *error) {
    const char *text = cli_value(c, "seed");
    *seed = secret_number();
    return text ? number_option("seed", text, 0, UINT64_MAX, seed, error) : 0;
}

static atomic_bool interrupted; /* a signal handler can reach nothing else */

static void on_interrupt(int number) {
    atomic_store(&interrupted, true);
}

const atomic_bool *cli_catch_interrupts(void) {
    atomic_store(&interrupted, false);
    for (int number = 1; number < NSIG; number++)
        if (signal_means_quit(number))
            sigaction(number,
                      &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART},
                      NULL);
    return &interrupted;
}

static const char *login_name(void) {
    parlor_error unused;
    const char *name = getenv("LOGNAME");
    if (!name || name_check(name, &unused) < 0)
        name = getenv("USER");
    if (name && name_check(name, &unused) == 0)
        return name;
    const struct passwd *account = getpwuid(getuid());
    return account && name_check(account->pw_name, &unused) == 0 ? account->pw_name : "player";
}

int cli_player_name(const cli *c, const char **name, parlor_error *error) {
    *name = settings_get(&c->settings, "name");
    if (*name && name_check(*name, error) == 0)
        return 1;
    *name = login_name();
    return settings_flag(&c->settings, "name") ? INVALID(error, "--name: %s", error->message) : 0;
}
