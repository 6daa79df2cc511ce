#include "cli/entrants.h"

#include "kit/base/text.h"
#include "kit/disk/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int entrants_bot_terms(const cli *c, bot_terms *terms, parlor_error *error) {
    const char *startup = cli_value(c, "startup");
    *terms = (bot_terms){.seconds_a_move = parse_decimal(cli_value(c, "timeout")),
                         .seconds_to_start = parse_decimal(startup),
                         .is_kept = cli_switch(c, "keep"),
                         .errors = STDERR_FILENO};
    if (!(terms->seconds_a_move > 0 && terms->seconds_a_move <= 1e6))
        return INVALID(error, "--timeout must be a number of seconds above 0");
    bool is_zero = strchr(startup, '0') && !startup[strspn(startup, "0.")];
    if (!is_zero && !(terms->seconds_to_start > 0 && terms->seconds_to_start <= 1e6))
        return INVALID(error, "--startup must be a number of seconds, not '%.40s'", startup);
    return 0;
}

/* Of a list with commas, --as names the last. */
static void add_players(json_t *list, const char *players, const char *name) {
    char *copy = str_copy(players), *rest = copy;
    text_lower(copy);
    for (char *player; (player = strtok_r(rest, ",", &rest));)
        json_array_append_new(list, json_pack("{so ss*}", "player", json_string_nocheck(player),
                                              "name", rest[strspn(rest, ",")] ? NULL : name));
    free(copy);
}

static int add_line(json_t *list, char *text, const char *place, parlor_error *error) {
    char *before = strsep(&text, "=");
    bool is_spaced = str_ends_with(before, " ") || str_ends_with(before, "\t");
    char *name = text_trim(before);
    char *command = text ? text_trim(text) : NULL;
    if (*name == '#' || (!*name && !command))
        return 0;
    bool looks_like_command = strpbrk(name, " \t/") && !(command && is_spaced);
    if (looks_like_command || (command && !*command))
        return INVALID(error, "%s: expected NAME = COMMAND, or the name of a computer player",
                       place);
    if (name_check(name, error) < 0)
        return INVALID(error, "%s: %s", place, error->message);
    if (!command)
        text_lower(name);
    json_array_append_new(list, json_pack("{ss ss* so}", command ? "bot" : "player",
                                          command ? command : name, "name", command ? name : NULL,
                                          "place", json_string_nocheck(place)));
    return 0;
}

static int add_file(json_t *list, const char *path, parlor_error *error) {
    buffer text = {0};
    size_t before = json_array_size(list);
    int status = read_text_file(path, &text, error);
    char *copy = str_copy(buffer_text(&text)), *rest = copy;
    for (int number = 1; status == 0 && rest; number++) {
        char *place = str_format("%s:%d", path, number);
        status = add_line(list, strsep(&rest, "\n"), place, error);
        free(place);
    }
    free(copy);
    buffer_free(&text);
    if (status == 0 && json_array_size(list) == before)
        return INVALID(error, "%s names no entrant", path);
    return status < 0 ? PARLOR_EINVAL : 0;
}

int entrants_list(const cli *c, json_t *list, parlor_error *error) {
    for (size_t i = 0; i < json_array_size(c->entrants); i++)
        if (json_object_get(json_array_get(c->entrants, i), "bot"))
            json_array_append_new(list, json_copy(json_array_get(c->entrants, i)));
    for (size_t i = 0; i < json_array_size(c->entrants); i++) {
        const json_t *flag = json_array_get(c->entrants, i);
        add_players(list, json_text_at(flag, "player"),
                    json_string_value(json_object_get(flag, "name")));
    }
    const char *path = settings_flag(&c->settings, "entrants");
    if (path)
        return add_file(list, path, error);
    if (!c->entrants && settings_get(&c->settings, "player"))
        add_players(list, settings_get(&c->settings, "player"), NULL);
    return c->entrants && !json_array_size(list) ? INVALID(error, "--player needs a name") : 0;
}

/* Two of one computer player have always had the same name, when they are all there is. */
int entrants_name(json_t *list, parlor_error *error) {
    json_t *taken = json_object();
    int status = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        const char *name = json_text_at(entry, "name"), *place = json_text_at(entry, "place");
        if (*name && json_object_get(taken, name))
            status =
                INVALID(error, "%s%stwo entrants are called %s", place, *place ? ": " : "", name);
        json_put(taken, name, json_null());
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        bool is_bot = json_object_get(entry, "bot");
        const char *stem = is_bot ? BOT : json_text_at(entry, "player");
        char name[PARLOR_NAME];
        PRINT(name, "%.32s", stem);
        if (json_object_get(entry, "name"))
            continue;
        for (int n = 2; json_object_get(taken, name) && (is_bot || json_array_size(list) > 2); n++)
            PRINT(name, "%.26s-%d", stem, n);
        json_put(taken, name, json_null());
        json_put(entry, "name", json_safe_string(name));
    }
    json_decref(taken);
    return status;
}
