/* What every plugin exports: one descriptor, named `parlor_plugin_entry`.
 *
 * How the ABI grows within a major version:
 * - A struct marked "May grow" gains fields at its end, in a new minor version. Only its owner
 *   ever allocates one, and the host reads a plugin's new fields only if its minor has them.
 * - Every other struct is frozen, since it stands in an array or its caller allocates it without
 *   saying how large it is. New facts about it go in a parallel array or behind a new call.
 * - An enum or a set of flags gains values at its end. Ignore those that you do not know.
 * - A group of calls that not everyone has is an extension, which is asked for by name. */
#ifndef PARLOR_PLUGIN_H
#define PARLOR_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The host loads a plugin with an equal major and a minor no newer than its own. */
#define PARLOR_ABI_MAJOR 1
#define PARLOR_ABI_MINOR 1

/* Calls that can fail return 0 or one of these. */
enum {
    PARLOR_EFAIL = -1,     /* failure at run time; the program exits with 1 */
    PARLOR_EINVAL = -2,    /* the user asked for something invalid; the program exits with 2 */
    PARLOR_EILLEGAL = -3,  /* the rules forbid the move */
    PARLOR_EFULL = -4,     /* a queue or a limit is full */
    PARLOR_ESYNTAX = -5,   /* a line is not JSON */
    PARLOR_ECANCELED = -6, /* the work was called off */
};

/* Owned by the caller. A call that fails writes one line: the cause and, if it can, the mend. */
typedef struct parlor_error {
    char message[1024];
} parlor_error;

enum {
    /* Games: sets up a position. It makes the game practice, serves one game only, is not
     * recorded among the options, and on the command line may be given as @FILE. */
    PARLOR_OPTION_POSITION = 1 << 0,
    /* Services: giving the flag starts the service. */
    PARLOR_OPTION_IMPLIES = 1 << 1,
    /* Games, since 1.1: unless it is given, a position decides it, through the game's `infer`. */
    PARLOR_OPTION_INFERRED = 1 << 2,
};

/* Feeds `--help`, config.ini, menus and the `new` command. */
typedef struct parlor_option {
    const char *name;     /* the flag without its dashes; NULL ends a list */
    const char *argument; /* the value's name in help, such as "FILE"; NULL for a switch */
    const char *choices;  /* "a|b|c", which the host enforces; NULL allows any text */
    const char *fallback; /* the default, or NULL */
    const char *help;
    uint32_t flags;
} parlor_option;

typedef enum parlor_kind { PARLOR_GAME = 1, PARLOR_PLAYER, PARLOR_SERVICE } parlor_kind;

/* Constant, and alive for as long as the shared object is loaded. May grow. */
typedef struct parlor_plugin {
    uint16_t abi_major;
    uint16_t abi_minor;
    uint32_t size;
    parlor_kind kind;
    const char *name; /* lower-case letters, digits and '-'; the file is NAME.so */
    const char *version;
    const char *summary;
    const parlor_option *options; /* may be NULL */
    union {
        const struct parlor_game *game;
        const struct parlor_player *player;
        const struct parlor_service *service;
    };
} parlor_plugin;

__attribute__((visibility("default"))) extern const parlor_plugin parlor_plugin_entry;

/* Defines the descriptor: PARLOR_PLUGIN(.kind = PARLOR_GAME, .name = "go", ...); */
#define PARLOR_PLUGIN(...)                                                                         \
    const parlor_plugin parlor_plugin_entry = {.abi_major = PARLOR_ABI_MAJOR,                      \
                                               .abi_minor = PARLOR_ABI_MINOR,                      \
                                               .size = sizeof(parlor_plugin),                      \
                                               __VA_ARGS__}

#endif
