#include "http/theme_css.h"

#include "kit/base/text.h"
#include "kit/present/theme.h"

static void add_colour(buffer *css, const char *name, const char *suffix, rgb colour) {
    buffer_print(css, "--%s%s:#%06x;", name, suffix, colour);
}

static void add_ground(buffer *css, const theme *t, const char *name, rgb ground) {
    add_colour(css, name, "", ground);
    add_colour(css, name, "-text", colour_legible(theme_lettering(t, ground).value, ground));
}

static void add_page_colours(buffer *css, const theme *t) {
    rgb page = t->background.value;
    add_colour(css, "background", "", page);
    add_colour(css, "text", "", colour_legible(t->text.value, page));
    add_colour(css, "dim", "", colour_legible(t->dim.value, page));
    add_colour(css, "grid", "", t->grid.value);
    add_ground(css, t, "counter", t->counter.value);
    add_ground(css, t, "good", t->good.value);
    add_ground(css, t, "bad", t->bad.value);
    add_ground(css, t, "neutral", t->neutral.value);
}

static void add_board_colours(buffer *css, const theme *t) {
    add_ground(css, t, "board", t->board.value);
    add_ground(css, t, "empty", t->empty.value);
    add_ground(css, t, "cursor", t->cursor.value);
    add_ground(css, t, "winning", t->winning.value);
    char name[PARLOR_WORD];
    for (int seat = 0; seat < PARLOR_MAX_SEATS; seat++) {
        PRINT(name, "piece-%d", seat);
        add_colour(css, name, "", colour_legible(t->pieces[seat].value, t->empty.value));
        add_colour(css, name, "-winning", colour_legible(t->pieces[seat].value, t->winning.value));
    }
    for (int slot = 0; slot < THEME_RANKS; slot++) {
        PRINT(name, "tile-%d", slot + 1);
        add_ground(css, t, name, t->tiles[slot].value);
    }
}

static void add_declarations(buffer *css, const theme *t) {
    buffer_print(css, "{color-scheme:%s;", t->dark ? "dark" : "light");
    add_page_colours(css, t);
    add_board_colours(css, t);
    buffer_add(css, "}\n");
}

static void add_selector(buffer *css, const char *name) {
    buffer_add(css, "[data-theme=\"");
    for (; *name; name++)
        buffer_print(css, *name == '"' || *name == '\\' ? "\\%c" : "%c", *name);
    buffer_add(css, "\"]");
}

static void add_theme(theme_css *sheet, const theme_folders *folders, const char *name) {
    theme t;
    parlor_error ignored;
    if (theme_load(folders, name, &t, &ignored) < 0)
        return;
    json_t *safe = json_safe_string(name);
    json_array_append_new(sheet->names, safe);
    add_selector(&sheet->css, json_string_value(safe));
    add_declarations(&sheet->css, &t);
}

static void add_default(buffer *css, const theme_folders *folders, const char *name,
                        const char *media) {
    theme t;
    parlor_error ignored;
    if (theme_load(folders, name, &t, &ignored) < 0)
        return;
    buffer_print(css, "@media %s{:root:not([data-theme])", media);
    add_declarations(css, &t);
    buffer_add(css, "}\n");
}

int theme_css_load(theme_css *sheet, const parlor_host *host, parlor_error *error) {
    const theme_folders *folders = THEME_FOLDERS(host);
    const char *chosen = host->setting(host, "theme");
    theme t;
    if (chosen && theme_load(folders, chosen, &t, error) < 0)
        return PARLOR_EINVAL;
    sheet->chosen = chosen ? json_safe_string(t.name) : NULL;
    sheet->names = json_array();
    add_default(&sheet->css, folders, DEFAULT_THEME, "all");
    add_default(&sheet->css, folders, "dark", "(prefers-color-scheme:dark)");
    buffer names = {0};
    theme_names(folders, &names);
    const char *rest = buffer_text(&names);
    for (char name[THEME_NAME]; choice_next(&rest, name, sizeof name);)
        add_theme(sheet, folders, name);
    buffer_free(&names);
    SHA256Data((const uint8_t *)buffer_text(&sheet->css), sheet->css.length, sheet->version);
    return 0;
}

void theme_css_free(theme_css *sheet) {
    buffer_free(&sheet->css);
    json_decref(sheet->names);
    json_decref(sheet->chosen);
}
