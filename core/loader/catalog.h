/* The plugins that can be found. Each is loaded when it is first needed, so that a game in the
 * terminal never pays for the browser's libraries. Once all folders and files have been added,
 * any thread may look in it. */
#ifndef LOADER_CATALOG_H
#define LOADER_CATALOG_H

#include "kit/base/buffer.h"

#include <uv.h>

typedef struct catalog_entry {
    char *name;
    char *path;
    const parlor_plugin *plugin; /* NULL until it is loaded */
    char *refusal;               /* why it could not be, or NULL */
    bool hidden;                 /* by an earlier one of its name */
    bool is_seldom_used;         /* NAME.seldom stands beside it */
    bool opened;
    uv_lib_t library;
} catalog_entry;

/* All zeroes is an empty one. */
typedef struct catalog {
    catalog_entry *entries;
    size_t count;
    size_t capacity;
    char *home; /* the folder added last, where the program's own plugins belong */
} catalog;

/* Of two plugins with one name, the one added first counts. */
void catalog_add_folder(catalog *c, const char *folder);

/* Loads entry `index` if need be. NULL if it was refused. */
const parlor_plugin *catalog_at(catalog *c, size_t index);

/* The same, but NULL for a service that is seldom used. Its libraries may take longer to load than
 * the first board takes to appear, so a search for a game or a player passes over it. */
const parlor_plugin *catalog_usual_at(catalog *c, size_t index);

#define PARLOR_ANY_KIND ((parlor_kind)0)

/* By name. The error lists what there is instead, or names the file and why it was refused. */
const parlor_plugin *catalog_find(catalog *c, const char *name, parlor_kind kind,
                                  parlor_error *error);

/* Of the files tried so far, one that could not be loaded; or NULL. */
const catalog_entry *catalog_first_refused(const catalog *c);

/* Whether any file has that name, sound or not. */
bool catalog_knows(const catalog *c, const char *name);

/* Loads a file from anywhere; from then on it stands for its name. */
const parlor_plugin *catalog_open(catalog *c, const char *path, parlor_error *error);

/* "game", "player", "frontend" or "service". */
const char *plugin_kind_name(const parlor_plugin *plugin);

/* Appends, as "a|b", the names of all plugins whose plugin_kind_name is `kind`. */
void catalog_names(catalog *c, const char *kind, buffer *names);

/* Only once the loop has closed: close callbacks still point into the plugins. */
void catalog_free(catalog *c);

#endif
