/* What the subcommands share. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "host/loop/notices.h"

#define BOT_FLAGS "bot|as|timeout|startup|keep"

/* What `parlor help` knows besides subcommands and plugins. */
#define HELP_TOPICS "play|bots|commands|all"

enum { EXIT_USAGE = 2 };

typedef struct cli cli;

/* One of the things that a subcommand can do, which its first operand names. */
typedef struct subcommand_verb {
    const char *name; /* NULL ends a list */
    const char *operand;
    const char *help;
    const char *plugins; /* the services to start for it, as "a|b"; the last one does it */
} subcommand_verb;

typedef struct subcommand {
    const char *name; /* "" for playing */
    const char *operands;
    size_t fewest;
    size_t most;
    const char *summary;
    enum { FOR_OWN_GAMES, FOR_IMPROVING, FOR_COMPANY, FOR_AUTHORS } purpose; /* its row in --help */
    bool is_server;    /* its help has the options of all services but those for a terminal */
    const char *flags; /* which of cli_options, or of a plugin's, it takes, as "a|b" */
    unsigned kinds;    /* whose options it takes too: a bit for each parlor_kind */
    const parlor_option *options; /* that it alone takes; may be NULL */
    const subcommand_verb *verbs; /* may be NULL */
    const char *examples;
    /* Returns an exit status; or PARLOR_EINVAL or PARLOR_EFAIL, which the caller reports. */
    int (*run)(cli *c, parlor_error *error);
} subcommand;

#define KIND(kind) (1U << (kind))

struct cli {
    catalog plugins;
    settings settings;
    const subcommand *const *subcommands; /* ends with NULL; playing comes first */
    const subcommand *subcommand;
    const char **operands;
    size_t operand_count;
    json_t *entrants; /* each --bot and --player in order, with its "name" from --as; or NULL */
};

/* The options that belong to no plugin. */
extern const parlor_option cli_options[];

/* Looks in cli_options, the subcommands, the seating options and the plugins. `owner` is NULL
 * unless a plugin has it. */
const parlor_option *cli_find_option(cli *c, const char *name, const parlor_plugin **owner);

/* Appends the names of all options, as "a|b", which loads every plugin. */
void cli_option_names(cli *c, buffer *names);

/* Whether the subcommand takes an option. */
bool cli_option_applies(cli *c, const char *name);

/* Appends, as "a|b", all options that the subcommand takes, which loads every plugin. */
void cli_applicable_options(cli *c, buffer *names);

/* By path, or by name, which it turns to lower case. Returns 0, PARLOR_EINVAL or PARLOR_EFAIL. */
int cli_find_frontend(cli *c, char *name, const parlor_plugin **found, parlor_error *error);

/* The GAME operand, or else the default game. */
void cli_game_name(const cli *c, char *name, size_t size);

/* Checks that the flags fit the game, reads @FILE and turns --daily into a seed.
 * Returns 0 or PARLOR_EINVAL. */
int cli_take_game_flags(cli *c, const parlor_plugin *game, parlor_error *error);

/* Replaces "@FILE" at `name` with the file's text. Returns 0 or PARLOR_EFAIL. */
int cli_read_position(json_t *values, const char *name, parlor_error *error);

/* Games share the name of their position option. Returns whether the one among `values` is meant
 * for the default game rather than for `game`, or `if_unsound` if neither can read it. */
bool cli_position_is_foreign(cli *c, const parlor_plugin *game, json_t *values, bool if_unsound);

/* Takes a word that is no flag: the subcommand, or one of its operands. */
void cli_add_operand(cli *c, const char *word);

/* Fills in the subcommand, its operands and the flags. Returns 0 or PARLOR_EINVAL. */
int cli_parse(cli *c, int argc, char **argv, parlor_error *error);

bool cli_switch(const cli *c, const char *name);

/* The URL of a site's database, if the subcommand takes one and has been given one; else NULL. */
const char *cli_database(cli *c);

/* Its keeper; or NULL with an error. */
const parlor_plugin *cli_database_plugin(cli *c, parlor_error *error);

/* From a flag, config.ini or the subcommand's default; or NULL. */
const char *cli_value(const cli *c, const char *name);

/* The game that cli_game_name names, or NULL. */
const parlor_plugin *cli_game(cli *c, parlor_error *error);

/* An empty one, to be freed. */
computers cli_computers(cli *c);

/* Each returns 0 or PARLOR_EINVAL. Without the flag: all cores, and a fresh seed. */
int cli_threads(const cli *c, int *threads, parlor_error *error);
int cli_effort(const cli *c, int *effort, parlor_error *error);
int cli_seed(const cli *c, uint64_t *seed, parlor_error *error);

/* The player's name. Returns 1 if they have chosen it, 0 if it is their login, or PARLOR_EINVAL. */
int cli_player_name(const cli *c, const char **name, parlor_error *error);

/* For work that has no loop: a cleared flag, which Ctrl-C, SIGTERM and SIGHUP set from now on. */
const atomic_bool *cli_catch_interrupts(void);

/* Whether the locale can show more than ASCII. */
bool cli_shows_unicode(void);

/* Writes to standard output and frees `text`. Returns 0 or PARLOR_EFAIL. */
int cli_print(buffer *text, parlor_error *error);

/* For long output: writes and empties `text` if there is much of it. If that fails it returns
 * false, and cli_print will say why. */
bool cli_print_some(buffer *text);

/* The program's account of itself, for people, the man page and shells. Each prints it, and
 * returns 0 or PARLOR_EFAIL; or PARLOR_EINVAL for an unknown topic. */
int cli_help(cli *c, parlor_error *error);
int cli_manual(cli *c, parlor_error *error);
int cli_complete(cli *c, int count, char **words, parlor_error *error);

/* The wording that --help and the man page share. */
void subcommand_usage(const subcommand *sub, char *text, size_t size);
void option_explain(const parlor_option *option, char *text, size_t size);

#endif
