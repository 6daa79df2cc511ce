/* Reads config.ini: checks every line, and keeps the defaults that concern this run. */
#include "cli/config.h"

#include "host/tables/playback.h"
#include "kit/base/text.h"
#include "kit/disk/ini.h"
#include "kit/io/address.h"
#include "kit/present/keymap.h"
#include "kit/present/theme.h"
#include "match/setup.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const parlor_option game_key = {.name = "game", .argument = "GAME"};

static int check_theme(const cli *c, const char *name, parlor_error *error) {
    theme unused;
    return theme_load(THEME_FOLDERS(&c->settings), name, &unused, error);
}

static void add_path(buffer *out, const char *path) {
    const char *home = getenv("HOME");
    bool from_home = home && strncmp(path, "~/", 2) == 0;
    buffer_print(out, "%s%s", from_home ? home : "", path + from_home);
}

static int take_frontends(cli *c, const char *text, buffer *value, parlor_error *error) {
    char *list = str_copy(text);
    int status = 0;
    for (char *rest = list; rest && status == 0;) {
        buffer_add(value, value->length ? "," : "");
        size_t start = value->length;
        add_path(value, text_trim(strsep(&rest, ",")));
        const parlor_plugin *unused;
        status = cli_find_frontend(c, value->block + start, &unused, error);
    }
    free(list);
    return status;
}

static int take_switch(const ini_entry *entry, buffer *value, parlor_error *error) {
    bool on = choice_has("yes|on|true|1", entry->value);
    if (!on && !choice_has("no|off|false|0", entry->value))
        return INVALID(error, "%s must be yes or no, not '%.40s'", entry->key, entry->value);
    buffer_add(value, on ? "on" : "off");
    return 0;
}

static int check_value(cli *c, const parlor_option *option, const char *value,
                       parlor_error *error) {
    if (option == &game_key)
        return catalog_find(&c->plugins, value, PARLOR_GAME, error) ? 0 : PARLOR_EINVAL;
    if (str_equal(option->name, "name"))
        return name_check(value, error);
    if (str_equal(option->name, "speed"))
        return speed_parse(value, &(double){0}, error);
    if (str_equal(option->name, "theme"))
        return check_theme(c, value, error);
    if (str_equal(option->name, "keys"))
        return keymap_parse(&(keymap){0}, value, error);
    if (str_equal(option->name, "seed") && !parse_number(value, &(uint64_t){0}))
        return INVALID(error, "seed must be a whole number from 0 to 2^64 - 1, not '%.40s'", value);
    if (str_equal(option->argument, "[HOST:]PORT"))
        return address_parse(value, &(address){0}, error);
    return option_check(option, value, error);
}

static int take_value(cli *c, const parlor_option *option, const ini_entry *entry, buffer *value,
                      parlor_error *error) {
    if (!option->argument || str_equal(option->choices, "on|off"))
        return take_switch(entry, value, error);
    if (str_equal(option->name, "frontend"))
        return take_frontends(c, entry->value, value, error);
    bool names_file = (option->flags & PARLOR_OPTION_POSITION) && entry->value[0] == '@';
    buffer_add(value, names_file ? "@" : "");
    if (names_file || str_equal(option->argument, "FILE"))
        add_path(value, entry->value + names_file);
    else
        buffer_add(value, entry->value);
    if (option->choices || option == &game_key)
        text_lower(value->block);
    return check_value(c, option, buffer_text(value), error);
}

static int refuse_key(cli *c, const char *key, parlor_error *error) {
    buffer names = {0};
    buffer_add(&names, game_key.name);
    cli_option_names(c, &names);
    set_error(error, "unknown setting '%.60s'", key);
    choice_suggest(error, buffer_text(&names), key, "");
    buffer_free(&names);
    return INVALID(error, "%s; the settings are the flags in parlor help all", error->message);
}

static const char *section_of(const subcommand *sub) {
    return *sub->name ? sub->name : "play";
}

/* A section that names neither a game nor a subcommand is only a heading. */
static const char *scope_of(cli *c, const char *section) {
    for (size_t i = 0; c->subcommands[i]; i++)
        if (str_equal(section, section_of(c->subcommands[i])))
            return section;
    parlor_error unused;
    bool is_game = catalog_knows(&c->plugins, section) &&
                   catalog_find(&c->plugins, section, PARLOR_GAME, &unused);
    return is_game ? section : "";
}

static void keep(config *f, const ini_entry *entry, const char *value) {
    const char *scope = scope_of(f->cli, entry->section);
    if (!json_object_get(f->scopes, scope))
        json_put(f->scopes, scope, json_object());
    json_t *kept = json_object();
    json_put(kept, "value", json_string_nocheck(value));
    json_put(kept, "line", json_integer(entry->line));
    json_put(json_object_get(f->scopes, scope), entry->key, kept);
}

static int take_entry(void *user, const ini_entry *entry, parlor_error *error) {
    config *f = user;
    bool is_game = str_equal(entry->key, game_key.name);
    const parlor_plugin *owner;
    const parlor_option *option = is_game ? &game_key : cli_find_option(f->cli, entry->key, &owner);
    if (!option)
        return refuse_key(f->cli, entry->key, error);
    if (choice_has("help|version", entry->key))
        return INVALID(error, "%s is a flag only, not a setting", entry->key);
    if (!*entry->value)
        return 0;
    buffer value = {0};
    int status = take_value(f->cli, option, entry, &value, error);
    if (status == 0 && (is_game || cli_option_applies(f->cli, entry->key)))
        keep(f, entry, buffer_text(&value));
    buffer_free(&value);
    return status;
}

static void adopt(config *f, const char *scope) {
    const char *name;
    json_t *kept;
    json_object_foreach (json_object_get(f->scopes, scope), name, kept) {
        json_object_set(f->cli->settings.config, name, json_object_get(kept, "value"));
        json_object_set(f->lines, name, json_object_get(kept, "line"));
    }
}

static int64_t modified(const char *folder, const char *name) {
    struct stat about;
    char *path = str_format("%s/%s", folder ? folder : "", name);
    bool found = folder && stat(path, &about) == 0;
    free(path);
    return found ? (int64_t)about.st_mtim.tv_sec * 1000000000 + about.st_mtim.tv_nsec : -1;
}

/* The narrower scope wins. */
static int adopt_all(config *f, parlor_error *error) {
    adopt(f, "");
    adopt(f, section_of(f->cli->subcommand));
    const parlor_plugin *game = config_settle_game(f->cli);
    if (game)
        adopt(f, game->name);
    return config_yield_to_flags(f, game, error);
}

int config_read(cli *c, parlor_error *error) {
    settings *s = &c->settings;
    const char *theme_flag = settings_flag(s, "theme");
    if (theme_flag && check_theme(c, theme_flag, error) < 0)
        return PARLOR_EINVAL;
    int64_t written = modified(s->config_folder, "config.ini");
    if (written < 0)
        return 0;
    s->remembered_is_newer = modified(s->data_folder, "remembered.json") > written;
    config f = {c, str_format("%s/config.ini", s->config_folder), json_object(), json_object()};
    int status = ini_read(f.path, take_entry, &f, error);
    if (status == 0)
        status = adopt_all(&f, error);
    json_decref(f.scopes);
    s->config_lines = f.lines;
    free(f.path);
    return status;
}
