/* Files that users edit. The first byte chooses a theme, the command line's words (one to a line),
 * or config.ini under one of a few command lines. */
#include "support/fuzz.h"

#include "cli/config.h"
#include "cli/subcommands/subcommands.h"
#include "kit/base/text.h"
#include "kit/present/theme.h"

#include <unistd.h>

#define CONFIG "config/parlor/config.ini"
#define THEME "config/parlor/themes/mine.ini"

enum { MOST_WORDS = 32 };

static const char *const calls[] = {"",
                                    "tictactoe",
                                    "--size\n3\n--resume",
                                    "serve",
                                    "replay\n--last",
                                    "arena\n2048\n--seed\n1",
                                    "--daily\n--log\ngame.jsonl"};

static void check_colour(const theme *t, theme_colour ground) {
    REQUIRE(ground.value <= 0xFFFFFF && (!ground.index || ground.index >= 16));
    rgb lettering = colour_legible(theme_lettering(t, ground.value).value, ground.value);
    REQUIRE(colour_contrast(lettering, ground.value) >= LEAST_CONTRAST);
}

/* Appends what was read, or why nothing was. */
static void read_theme(const char *bytes, size_t length, buffer *outcome) {
    settings s;
    settings_open(&s);
    fuzz_write(THEME, bytes, length);
    theme t = {.name = "unchanged"};
    parlor_error error;
    if (theme_load(THEME_FOLDERS(&s), "mine", &t, &error) < 0) {
        REQUIRE_OF(error.message,
                   str_equal(t.name, "unchanged") && strstr(error.message, "mine.ini"));
        buffer_add(outcome, error.message);
    } else {
        const theme_colour colours[] = {t.background, t.text,     t.accent,
                                        t.pieces[1],  t.tiles[0], t.tiles[THEME_RANKS - 1]};
        for (size_t i = 0; i < COUNT_OF(colours); i++) {
            check_colour(&t, colours[i]);
            buffer_print(outcome, "%d %x %d,", t.dark, colours[i].value, colours[i].index);
        }
    }
    unlink(THEME);
    settings_free(&s);
}

static int open_cli(cli *c, const char **operands, char *words, parlor_error *error) {
    char *argv[MOST_WORDS + 1] = {"parlor"};
    int argc = 1;
    while (argc < MOST_WORDS && (argv[argc] = strtok_r(words, "\n", &words)))
        argc++;
    *c = (cli){.plugins = *fuzz_plugins(),
               .subcommands = subcommands,
               .subcommand = subcommands[0],
               .operands = operands};
    settings_open(&c->settings);
    return cli_parse(c, argc, argv, error);
}

static void check_config(cli *c, buffer *outcome) {
    const char *name;
    json_t *value;
    parlor_error error;
    json_object_foreach (c->settings.config, name, value) {
        const parlor_plugin *owner;
        const parlor_option *option = cli_find_option(c, name, &owner);
        const char *text = json_string_value(value);
        REQUIRE_OF(name, text && (option || str_equal(name, "game")));
        REQUIRE_OF(name, !option || !option->choices || choice_has(option->choices, text));
        REQUIRE_OF(text, !str_equal(name, "name") || name_check(text, &error) == 0);
        const char *flag = settings_flag(&c->settings, name);
        REQUIRE_OF(name, str_equal(settings_get(&c->settings, name), flag ? flag : text));
        buffer_print(outcome, "%s=%s\n", name, text);
    }
}

static void read_config(const char *call, const char *bytes, size_t length, buffer *outcome) {
    cli c;
    const char *operands[MOST_WORDS];
    char *words = str_copy(call);
    parlor_error error;
    REQUIRE_OF(error.message, open_cli(&c, operands, words, &error) == 0);
    fuzz_write(CONFIG, bytes, length);
    if (config_read(&c, &error) < 0) {
        REQUIRE_OF(error.message, strstr(error.message, "config.ini"));
        buffer_add(outcome, error.message);
    } else {
        check_config(&c, outcome);
    }
    settings_free(&c.settings);
    json_decref(c.entrants);
    free(words);
}

static void read_words(const char *text) {
    cli c;
    const char *operands[MOST_WORDS];
    char *words = str_copy(text);
    parlor_error error = {""};
    if (open_cli(&c, operands, words, &error) < 0)
        REQUIRE(*error.message);
    else if (!cli_switch(&c, "help") && !cli_switch(&c, "version"))
        REQUIRE(c.operand_count >= c.subcommand->fewest && c.operand_count <= c.subcommand->most);
    settings_free(&c.settings);
    json_decref(c.entrants);
    free(words);
}

static void read_file(char kind, const char *bytes, size_t length, buffer *outcome) {
    if (kind == 't')
        read_theme(bytes, length, outcome);
    else
        read_config(calls[(unsigned char)kind % COUNT_OF(calls)], bytes, length, outcome);
}

/* A setting can name a plugin to load or a file to read. Only the temporary folder is fair game. */
static bool may_name_outside_file(const char *text, size_t length) {
    return memchr(text, '/', length) &&
           (memchr(text, '@', length) || memchr(text, 'f', length) || memchr(text, 'F', length));
}

void fuzz(const char *text, size_t length) {
    if (*text != 't' && may_name_outside_file(text, length))
        return;
    if (*text == 'w') {
        read_words(text + 1);
        return;
    }
    buffer outcome = {0}, saved = {0}, again = {0};
    read_file(*text, text + 1, length - 1, &outcome);
    if (is_unix_text(text + 1, length - 1)) {
        add_as_windows_text(&saved, text + 1);
        read_file(*text, buffer_text(&saved), saved.length, &again);
        REQUIRE_OF(buffer_text(&again), str_equal(buffer_text(&outcome), buffer_text(&again)));
    }
    buffer_free(&outcome);
    buffer_free(&saved);
    buffer_free(&again);
}
