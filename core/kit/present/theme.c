#include "kit/present/theme.h"

#include "kit/base/text.h"
#include "kit/disk/files.h"
#include "kit/disk/ini.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ENDING ".ini"

enum { BLACK = 0x000000, WHITE = 0xFFFFFF };

static const struct {
    const char *key;
    size_t offset;
} roles[] = {
    {"background", offsetof(theme, background)},
    {"text", offsetof(theme, text)},
    {"dim", offsetof(theme, dim)},
    {"grid", offsetof(theme, grid)},
    {"accent", offsetof(theme, accent)},
    {"dark-text", offsetof(theme, dark_text)},
    {"light-text", offsetof(theme, light_text)},
    {"board", offsetof(theme, board)},
    {"empty", offsetof(theme, empty)},
    {"counter", offsetof(theme, counter)},
    {"good", offsetof(theme, good)},
    {"bad", offsetof(theme, bad)},
    {"neutral", offsetof(theme, neutral)},
    {"cursor", offsetof(theme, cursor)},
    {"winning", offsetof(theme, winning)},
    {"piece1", offsetof(theme, pieces[0])},
    {"piece2", offsetof(theme, pieces[1])},
};

static theme_colour *find_role(theme *t, const char *key) {
    uint64_t rank;
    if (strncmp(key, "tile", 4) == 0 && parse_number(key + 4, &rank))
        return rank >= 1 && rank <= THEME_RANKS ? &t->tiles[rank - 1] : NULL;
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (str_equal(roles[i].key, key))
            return (theme_colour *)(void *)((char *)t + roles[i].offset);
    return NULL;
}

static int refuse_key(const char *key, parlor_error *error) {
    buffer keys = {0};
    buffer_add(&keys, "scheme");
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        buffer_join(&keys, "|", roles[i].key);
    set_error(error, "unknown key '%.60s'", key);
    choice_suggest(error, buffer_text(&keys), key, "");
    buffer_free(&keys);
    if (strncmp(key, "tile", 4) == 0)
        set_error(error, "%s; tiles go by rank, from tile1 to tile%d", error->message, THEME_RANKS);
    return PARLOR_EINVAL;
}

/* #RRGGBB or #RGB, and then perhaps an index. */
static bool parse_colour(const char *text, theme_colour *colour) {
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    const char *rest = text + digits + strspn(text + digits, " \t");
    uint64_t index = 0;
    if ((digits != 3 && digits != 6) ||
        (*rest && (!parse_number(rest, &index) || index < 16 || index > UINT8_MAX)))
        return false;
    rgb value = (rgb)strtoul(text, NULL, 16);
    if (digits == 3)
        value = ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 0x11;
    *colour = (theme_colour){value, (uint8_t)index};
    return true;
}

static int take_entry(void *user, const ini_entry *entry, parlor_error *error) {
    theme *t = user;
    if (str_equal(entry->key, "scheme")) {
        t->dark = choice_has("dark", entry->value);
        if (t->dark || choice_has("light", entry->value))
            return 0;
        return INVALID(error, "scheme must be light or dark, not '%.60s'", entry->value);
    }
    theme_colour *colour = find_role(t, entry->key);
    if (!colour)
        return refuse_key(entry->key, error);
    if (parse_colour(entry->value, colour))
        return 0;
    return INVALID(error,
                   "%s must be a colour like #A54657, perhaps followed by a terminal's colour "
                   "number from 16 to 255, not '%.60s'",
                   entry->key, entry->value);
}

static file_list files_in(const char *folder) {
    if (!folder)
        return (file_list){0};
    char *path = str_format("%s/themes", folder);
    file_list files = list_files(path, ENDING, BY_NAME);
    free(path);
    return files;
}

static bool name_of(const file_entry *file, char name[THEME_NAME]) {
    size_t length = strlen(file->name) - strlen(ENDING);
    print_into(name, THEME_NAME, "%.*s", (int)length, file->name);
    text_lower(name);
    return length < THEME_NAME && !strchr(name, '|');
}

void theme_names(const theme_folders *folders, buffer *names) {
    const char *const order[] = {folders->share, folders->config, folders->data};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        file_list files = files_in(order[i]);
        char name[THEME_NAME];
        for (size_t j = 0; j < files.count; j++)
            if (name_of(&files.items[j], name) && !choice_has(buffer_text(names), name))
                buffer_join(names, "|", name);
        file_list_free(&files);
    }
}

/* Returns NULL, or a path to free. */
static char *find_file(const char *folder, const char *wanted) {
    file_list files = files_in(folder);
    char *path = NULL;
    char name[THEME_NAME];
    for (size_t i = 0; !path && i < files.count; i++)
        if (name_of(&files.items[i], name) && strcasecmp(name, wanted) == 0)
            path = str_copy(files.items[i].path);
    file_list_free(&files);
    return path;
}

static int refuse_name(const theme_folders *folders, const char *name, parlor_error *error) {
    buffer names = {0};
    theme_names(folders, &names);
    set_error(error, "unknown theme '%.60s'", name);
    choice_offer(error, buffer_text(&names), name);
    if (!names.length)
        set_error(error, "%s; there are none in %s/themes", error->message, folders->share);
    buffer_free(&names);
    return PARLOR_EINVAL;
}

/* What a file leaves out comes from the installed theme of its scheme, so that is read first. */
static int read_over_base(const char *share, const char *path, theme *t, parlor_error *error) {
    if (ini_read(path, take_entry, t, error) < 0)
        return PARLOR_EINVAL;
    char *base = str_format("%s/themes/%s" ENDING, share, t->dark ? "dark" : DEFAULT_THEME);
    int status = ini_read(base, take_entry, t, error);
    free(base);
    return status < 0 ? status : ini_read(path, take_entry, t, error);
}

int theme_load(const theme_folders *folders, const char *name, theme *loaded, parlor_error *error) {
    const char *const order[] = {folders->config, folders->data, folders->share};
    char *path = NULL;
    for (size_t i = 0; !path && i < COUNT_OF(order); i++)
        path = find_file(order[i], name);
    if (!path)
        return refuse_name(folders, name, error);
    theme t = {0};
    PRINT(t.name, "%s", name);
    text_lower(t.name);
    int status = read_over_base(folders->share, path, &t, error);
    free(path);
    if (status == 0)
        *loaded = t;
    return status;
}

size_t theme_tile_slot(int rank) {
    enum { REPEATING = 6 }; /* past the theme's end, its last colours come round again */
    while (rank > THEME_RANKS)
        rank -= REPEATING;
    return (size_t)MAX(rank, 1) - 1;
}

theme_colour theme_lettering(const theme *t, rgb ground) {
    double dark = colour_contrast(t->dark_text.value, ground);
    return dark >= colour_contrast(t->light_text.value, ground) ? t->dark_text : t->light_text;
}

static double linear(rgb channel) {
    double share = (channel & 0xFF) / 255.0;
    return share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4);
}

static double luminance(rgb colour) {
    return 0.2126 * linear(colour >> 16) + 0.7152 * linear(colour >> 8) + 0.0722 * linear(colour);
}

double colour_contrast(rgb a, rgb b) {
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return ratio < 1 ? 1 / ratio : ratio;
}

static rgb blend(rgb from, rgb to, rgb percent) {
    rgb mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= ((from >> shift & 0xFF) * (100 - percent) + (to >> shift & 0xFF) * percent) / 100
                 << shift;
    return mixed;
}

/* One of black and white always has contrast enough. */
rgb colour_legible(rgb wanted, rgb ground) {
    rgb limit = colour_contrast(BLACK, ground) > colour_contrast(WHITE, ground) ? BLACK : WHITE;
    for (rgb percent = 0; percent < 100; percent += 2)
        if (colour_contrast(blend(wanted, limit, percent), ground) >= LEAST_CONTRAST)
            return blend(wanted, limit, percent);
    return limit;
}
