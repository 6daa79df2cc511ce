/* parlor --complete WORD...: what the last word could become, for the scripts in shell/.
 *
 * Prints a line for each candidate, with a tab before its description if it has one; or the single
 * line ":files". A plugin's path among the words is not opened: pressing Tab must not run it. */
#include "cli/cli.h"
#include "kit/base/text.h"
#include "kit/present/theme.h"
#include "match/setup.h"

#include <string.h>

#define FILES ":files\n"

typedef struct completion {
    cli *cli;
    const char *word;
    const char *stem; /* the end of `word`, past "--flag=" and earlier items of a list */
    buffer out;
} completion;

static void offer(completion *k, const char *candidate, const char *description) {
    if (strncmp(candidate, k->stem, strlen(k->stem)) != 0)
        return;
    buffer_append(&k->out, k->word, (size_t)(k->stem - k->word));
    text_add_safely(&k->out, candidate, false);
    if (description) {
        buffer_add(&k->out, "\t");
        text_add_safely(&k->out, description, false);
    }
    buffer_add(&k->out, "\n");
}

static void offer_each(completion *k, const char *list) {
    for (char item[64]; choice_next(&list, item, sizeof item);)
        offer(k, item, NULL);
}

static void offer_plugins(completion *k, const char *kind) {
    for (size_t i = 0; i < k->cli->plugins.count; i++) {
        const parlor_plugin *plugin = catalog_at(&k->cli->plugins, i);
        if (plugin && str_equal(plugin_kind_name(plugin), kind))
            offer(k, plugin->name, plugin->summary);
    }
}

/* The one that the operands name, or NULL. */
static const parlor_plugin *named_game(cli *c) {
    parlor_error unused;
    const char *name = c->operand_count ? c->operands[c->operand_count - 1] : "";
    return catalog_find(&c->plugins, name, PARLOR_GAME, &unused);
}

static void add_sides(buffer *names, const parlor_game *game) {
    for (int seat = 0; game->seats > 1 && seat < game->seats; seat++) {
        char side[32];
        PRINT(side, "%s", game->seat_names[seat]);
        text_lower(side);
        if (!choice_has(buffer_text(names), side))
            buffer_join(names, "|", side);
    }
}

/* The players or sides of the game that is named, else of all games. */
static void add_game_values(cli *c, const char *flag, buffer *names) {
    const parlor_plugin *named = named_game(c);
    computers players = cli_computers(c);
    for (size_t i = 0; i < c->plugins.count; i++) {
        const parlor_plugin *game = catalog_at(&c->plugins, i);
        if (!game || game->kind != PARLOR_GAME || (named && game != named))
            continue;
        if (str_equal(flag, "side"))
            add_sides(names, game->game);
        else if (game_option(game, flag) || str_equal(flag, "player"))
            computers_names(&players, game, names);
    }
    computers_free(&players);
}

static void offer_values(completion *k, const parlor_option *option) {
    const char *comma = strrchr(k->stem, ',');
    if (comma && choice_has("frontend|player", option->name))
        k->stem = comma + 1;
    bool is_frontend = str_equal(option->name, "frontend");
    buffer names = {0};
    if (option->choices)
        buffer_add(&names, option->choices);
    else if (choice_has("FILE|COMMAND", option->argument) ||
             (is_frontend && strpbrk(k->stem, "./~")))
        buffer_add(&k->out, FILES);
    else if (is_frontend)
        offer_plugins(k, "frontend");
    else if (str_equal(option->name, "theme"))
        theme_names(THEME_FOLDERS(&k->cli->settings), &names);
    else if (choice_has("player|vs|side", option->name))
        add_game_values(k->cli, option->name, &names);
    if (str_equal(option->name, "vs"))
        offer(k, "human", NULL);
    if (str_equal(option->name, "speed"))
        offer(k, "max", NULL);
    offer_each(k, buffer_text(&names));
    buffer_free(&names);
}

static void offer_flags(completion *k) {
    const parlor_plugin *game = named_game(k->cli);
    buffer names = {0};
    cli_applicable_options(k->cli, &names);
    const char *list = buffer_text(&names);
    for (char name[64], flag[66]; choice_next(&list, name, sizeof name);) {
        const parlor_plugin *owner;
        const parlor_option *option = cli_find_option(k->cli, name, &owner);
        bool of_games = owner ? owner->kind == PARLOR_GAME : !!option_find(seating_options, name);
        if (game && of_games)
            option = game_option(game, name);
        PRINT(flag, "--%s", name);
        if (option)
            offer(k, flag, option->help);
    }
    buffer_free(&names);
}

/* The usage line says what each operand is. */
static void offer_operands(completion *k) {
    const cli *c = k->cli;
    if (c->operand_count >= c->subcommand->most)
        return;
    if (cli_switch(c, "help") && c->subcommand == c->subcommands[0]) {
        offer_each(k, HELP_TOPICS);
        offer_plugins(k, "frontend");
    }
    const char *usage = c->subcommand->operands;
    for (size_t i = 0; i < c->operand_count && strchr(usage, ' '); i++)
        usage = strchr(usage, ' ') + 1;
    usage += *usage == '[';
    for (const subcommand_verb *verb = c->subcommand->verbs; verb && verb->name; verb++)
        if (!c->operand_count)
            offer(k, verb->name, verb->help);
        else if (str_equal(verb->name, c->operands[0]))
            usage = verb->operand;
    if (strncmp(usage, "FILE", 4) == 0)
        buffer_add(&k->out, FILES);
    if (strncmp(usage, "GAME", 4) == 0)
        offer_plugins(k, "game");
    for (size_t i = 1; c->subcommand == c->subcommands[0] && c->subcommands[i]; i++)
        offer(k, c->subcommands[i]->name, c->subcommands[i]->summary);
}

/* The option that "--name" or "--name=..." stands for, if it takes a value. */
static const parlor_option *valued_option(cli *c, const char *word) {
    if (strncmp(word, "--", 2) != 0)
        return NULL;
    char name[64];
    PRINT(name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    const parlor_plugin *game = named_game(c);
    const parlor_option *option = game ? game_option(game, name) : NULL;
    if (!option)
        option = cli_find_option(c, name, &game);
    return option && option->argument ? option : NULL;
}

int cli_complete(cli *c, int count, char **words, parlor_error *error) {
    const parlor_option *awaiting = NULL;
    for (int i = 0; i < count - 1; i++) {
        if (!awaiting && (words[i][0] != '-' || !words[i][1]))
            cli_add_operand(c, words[i]);
        awaiting = awaiting || strchr(words[i], '=') ? NULL : valued_option(c, words[i]);
    }
    const char *word = count ? words[count - 1] : "";
    completion k = {c, word, word, {0}};
    if (!awaiting && strchr(word, '=') && (awaiting = valued_option(c, word)))
        k.stem = strchr(word, '=') + 1;
    if (awaiting)
        offer_values(&k, awaiting);
    else if (*word == '-')
        offer_flags(&k);
    else
        offer_operands(&k);
    return cli_print(&k.out, error);
}
