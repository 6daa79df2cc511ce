#include "host/loop/settings.h"

#include "kit/disk/files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* As the XDG specification asks, a relative path counts as unset. */
static char *user_folder(const char *variable, const char *below_home) {
    const char *chosen = getenv(variable);
    const char *home = getenv("HOME");
    if (chosen && chosen[0] == '/')
        return str_format("%s/parlor", chosen);
    return home && home[0] == '/' ? str_format("%s/%s/parlor", home, below_home) : NULL;
}

static char *installed(const char *below_prefix) {
    char path[PATH_MAX] = "";
    size_t size = sizeof path;
    uv_exepath(path, &size);
    for (int level = 0; level < 2; level++) {
        char *slash = strrchr(path, '/');
        if (slash)
            *slash = '\0';
    }
    return str_format("%s/%s", path, below_prefix);
}

static json_t *read_remembered(const settings *s) {
    json_t *remembered = NULL;
    if (s->data_folder) {
        char *path = str_format("%s/remembered.json", s->data_folder);
        remembered = json_load_file(path, 0, NULL);
        free(path);
    }
    if (json_is_object(remembered))
        return remembered;
    json_decref(remembered);
    return json_object();
}

void settings_open(settings *s) {
    *s = (settings){.data_folder = user_folder("XDG_DATA_HOME", ".local/share"),
                    .config_folder = user_folder("XDG_CONFIG_HOME", ".config"),
                    .share_folder = installed(PARLOR_SHARE_DIR),
                    .plugin_folder = installed(PARLOR_PLUGIN_DIR),
                    .flags = json_object(),
                    .config = json_object()};
    s->remembered = read_remembered(s);
}

void settings_free(settings *s) {
    free(s->data_folder);
    free(s->config_folder);
    free(s->share_folder);
    free(s->plugin_folder);
    json_decref(s->flags);
    json_decref(s->config);
    json_decref(s->config_lines);
    json_decref(s->remembered);
}

void settings_find_plugins(const settings *s, catalog *plugins) {
    const char *variable = getenv("PARLOR_PLUGIN_PATH");
    char *list = str_copy(variable ? variable : "");
    char *rest = list;
    for (char *folder; (folder = strtok_r(rest, ":", &rest));)
        if (!str_equal(folder, ".") && !str_equal(folder, "./"))
            catalog_add_folder(plugins, folder);
    free(list);
    if (s->data_folder) {
        char *own = str_format("%s/plugins", s->data_folder);
        catalog_add_folder(plugins, own);
        free(own);
    }
    catalog_add_folder(plugins, s->plugin_folder);
}

const char *settings_flag(const settings *s, const char *name) {
    return json_string_value(json_object_get(s->flags, name));
}

/* Unchecked, since a path need not be UTF-8. */
void settings_set_flag(settings *s, const char *name, const char *value) {
    json_put(s->flags, name, json_string_nocheck(value));
}

const char *settings_get(const settings *s, const char *name) {
    const char *configured = json_string_value(json_object_get(s->config, name));
    const char *remembered = json_string_value(json_object_get(s->remembered, name));
    if (settings_flag(s, name))
        return settings_flag(s, name);
    return remembered && (!configured || s->remembered_is_newer) ? remembered : configured;
}

void settings_blame(const settings *s, parlor_error *error) {
    const char *text = error->message, *flag = strstr(text, "--");
    if (!flag)
        return;
    char name[PARLOR_NAME];
    PRINT(name, "%.*s", (int)strspn(flag + 2, "abcdefghijklmnopqrstuvwxyz0123456789-"), flag + 2);
    const char *configured = json_string_value(json_object_get(s->config, name));
    if (configured && configured == settings_get(s, name))
        set_error(error, "%s/config.ini:%d: %s", s->config_folder,
                  (int)json_number_at(s->config_lines, name), flag == text ? text + 2 : text);
}

/* Else writing one choice would bring back the others that config.ini has replaced since. */
static void forget_overruled(const settings *s, json_t *remembered) {
    const char *name;
    json_t *value;
    json_object_foreach (s->config, name, value)
        json_object_del(remembered, name);
}

int settings_remember(settings *s, const char *name, const char *value, parlor_error *error) {
    if (!s->data_folder)
        return FAIL(error, "cannot remember the %s: neither HOME nor XDG_DATA_HOME is set", name);
    if (make_folders(s->data_folder, error) < 0)
        return PARLOR_EFAIL;
    json_t *latest = read_remembered(s); /* another copy may have written since */
    if (!s->remembered_is_newer)
        forget_overruled(s, latest);
    s->remembered_is_newer = true;
    json_object_set_new(latest, name, json_string(value));
    json_decref(s->remembered);
    s->remembered = json_incref(latest);
    buffer text = {0};
    json_add_line(&text, latest, 0);
    char *path = str_format("%s/remembered.json", s->data_folder);
    int status = replace_file(path, buffer_text(&text), text.length, error);
    free(path);
    buffer_free(&text);
    return status;
}
