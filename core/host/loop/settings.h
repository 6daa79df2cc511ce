/* Where things are kept, and what the options are set to. */
#ifndef HOST_SETTINGS_H
#define HOST_SETTINGS_H

#include "kit/base/json.h"
#include "loader/catalog.h"

typedef struct settings {
    char *data_folder; /* NULL, like `config_folder`, if the user has no home */
    char *config_folder;
    char *share_folder;
    char *plugin_folder;
    /* Objects of strings. */
    json_t *flags;
    json_t *config;
    json_t *remembered;
    bool remembered_is_newer;
    json_t *config_lines; /* where in config.ini each of `config` was written; or NULL */
} settings;

/* Finds the folders and reads what earlier runs remembered. */
void settings_open(settings *s);
void settings_free(settings *s);

/* PARLOR_PLUGIN_PATH, then the user's plugins, then the installed ones. */
void settings_find_plugins(const settings *s, catalog *plugins);

/* Flags win. Between config.ini and a remembered choice, the later one wins. May be NULL. */
const char *settings_get(const settings *s, const char *name);
const char *settings_flag(const settings *s, const char *name);
void settings_set_flag(settings *s, const char *name, const char *value);

/* For a usage error. If the first flag that it names has its value from config.ini, the error is
 * made to begin with FILE:LINE. So whoever checks an option need not know where it came from. */
void settings_blame(const settings *s, parlor_error *error);

/* Returns 0 or PARLOR_EFAIL. */
int settings_remember(settings *s, const char *name, const char *value, parlor_error *error);

#endif
