#include "loader/catalog.h"

#include "kit/base/text.h"
#include "kit/disk/files.h"
#include "loader/loader.h"

#include <parlor/service.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static catalog_entry *entry_named(const catalog *c, const char *name) {
    for (size_t i = 0; i < c->count; i++)
        if (str_equal(c->entries[i].name, name))
            return &c->entries[i];
    return NULL;
}

static void insert(catalog *c, size_t index, catalog_entry entry) {
    c->entries = mem_grow(c->entries, &c->capacity, c->count, sizeof entry);
    memmove(&c->entries[index + 1], &c->entries[index], (c->count++ - index) * sizeof entry);
    c->entries[index] = entry;
}

void catalog_add_folder(catalog *c, const char *folder) {
    free(c->home);
    c->home = str_copy(folder);
    file_list files = list_files(folder, ".so", BY_NAME);
    for (size_t i = 0; i < files.count; i++) {
        const file_entry *file = &files.items[i];
        catalog_entry entry = {.name = str_format("%.*s", (int)strlen(file->name) - 3, file->name),
                               .path = str_copy(file->path)};
        char *mark = str_format("%s/%s.seldom", folder, entry.name);
        entry.is_seldom_used = access(mark, F_OK) == 0;
        free(mark);
        const catalog_entry *earlier = entry_named(c, entry.name);
        entry.hidden = earlier != NULL;
        if (earlier)
            entry.refusal = str_format("hidden by %s", earlier->path);
        insert(c, c->count, entry);
    }
    file_list_free(&files);
}

static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

static void load(catalog_entry *entry) {
    parlor_error error;
    const parlor_plugin *plugin = loader_open(entry->path, &entry->library, &error);
    entry->opened = plugin != NULL;
    if (!plugin)
        entry->refusal = str_copy(error.message);
    else if (!str_equal(plugin->name, entry->name))
        entry->refusal =
            str_format("it calls itself '%s'; name the file %s.so", plugin->name, plugin->name);
    else
        entry->plugin = plugin;
}

const parlor_plugin *catalog_at(catalog *c, size_t index) {
    catalog_entry *entry = &c->entries[index];
    pthread_mutex_lock(&loading);
    if (!entry->plugin && !entry->refusal)
        load(entry);
    pthread_mutex_unlock(&loading);
    return entry->plugin;
}

const parlor_plugin *catalog_usual_at(catalog *c, size_t index) {
    return c->entries[index].is_seldom_used ? NULL : catalog_at(c, index);
}

const catalog_entry *catalog_first_refused(const catalog *c) {
    const catalog_entry *found = NULL;
    pthread_mutex_lock(&loading);
    for (size_t i = 0; !found && i < c->count; i++)
        if (c->entries[i].refusal && !c->entries[i].hidden)
            found = &c->entries[i];
    pthread_mutex_unlock(&loading);
    return found;
}

bool catalog_knows(const catalog *c, const char *name) {
    return entry_named(c, name) != NULL;
}

const char *plugin_kind_name(const parlor_plugin *plugin) {
    if (plugin->kind != PARLOR_SERVICE)
        return plugin->kind == PARLOR_GAME ? "game" : "player";
    return plugin->service->flags & PARLOR_SERVICE_FRONTEND ? "frontend" : "service";
}

void catalog_names(catalog *c, const char *kind, buffer *names) {
    for (size_t i = 0; i < c->count; i++) {
        const parlor_plugin *plugin = catalog_at(c, i);
        if (plugin && str_equal(plugin_kind_name(plugin), kind))
            buffer_join(names, "|", plugin->name);
    }
}

static void explain_unknown_game(catalog *c, const char *name, parlor_error *error) {
    set_error(error, "unknown game '%.40s'", name);
    const char *ending = strrchr(name, '.');
    if (strchr(name, '/') || (ending && str_equal(ending, ".so"))) {
        set_error(error,
                  "%s; give a game by its name, with its file's folder on PARLOR_PLUGIN_PATH",
                  error->message);
        return;
    }
    buffer names = {0};
    catalog_names(c, "game", &names);
    choice_offer(error, buffer_text(&names), name);
    buffer_free(&names);
}

const parlor_plugin *catalog_find(catalog *c, const char *name, parlor_kind kind,
                                  parlor_error *error) {
    const catalog_entry *entry = entry_named(c, name);
    const parlor_plugin *plugin = entry ? catalog_at(c, (size_t)(entry - c->entries)) : NULL;
    if (plugin && (plugin->kind == kind || kind == PARLOR_ANY_KIND))
        return plugin;
    if (entry && !plugin)
        set_error(error, "cannot load %s: %s", entry->path, entry->refusal);
    else if (kind == PARLOR_GAME)
        explain_unknown_game(c, name, error);
    else if (plugin)
        set_error(error, "cannot use %s: it is a %s", entry->path, plugin_kind_name(plugin));
    else
        set_error(error, "cannot load %s/%s.so: the file is missing; install Parlor again", c->home,
                  name);
    return NULL;
}

const parlor_plugin *catalog_open(catalog *c, const char *path, parlor_error *error) {
    catalog_entry entry = {.opened = true};
    entry.plugin = loader_open(path, &entry.library, error);
    if (!entry.plugin) {
        set_error(error, "cannot load %s: %s", path, error->message);
        return NULL;
    }
    entry.name = str_copy(entry.plugin->name);
    entry.path = str_copy(path);
    insert(c, 0, entry);
    return entry.plugin;
}

void catalog_free(catalog *c) {
    for (size_t i = 0; i < c->count; i++) {
        catalog_entry *entry = &c->entries[i];
        if (entry->opened)
            uv_dlclose(&entry->library);
        free(entry->name);
        free(entry->path);
        free(entry->refusal);
    }
    free(c->entries);
    free(c->home);
    *c = (catalog){0};
}
