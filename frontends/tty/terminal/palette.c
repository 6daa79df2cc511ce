#include "terminal/palette.h"

#include "kit/base/text.h"
#include "terminal/colour.h"

#include <langinfo.h>
#include <stdlib.h>

enum { DEFAULT_COLOUR = -1, DIRECT_COLOURS = 1 << 24 };

/* A colour as the terminal numbers it, and as it then looks. */
typedef struct ink {
    int number;
    rgb shown;
} ink;

typedef struct mixer {
    const theme *theme;
    bool direct;
    bool used[INDEXED_COLOURS];
    short pairs;
} mixer;

static style pair_of(mixer *m, int text, int ground, attr_t attributes) {
    init_extended_pair(++m->pairs, text, ground);
    return (style){attributes, m->pairs};
}

static ink mix(const mixer *m, theme_colour colour, const bool *avoiding) {
    if (m->direct) {
        /* The lowest numbers still mean the terminal's own colours. */
        rgb shown = colour.value < INDEXED_COLOURS ? colour.value | 0x000100 : colour.value;
        return (ink){(int)shown, shown};
    }
    int index = colour.index ? colour.index : colour_nearest_index(colour.value, avoiding);
    return (ink){index, colour_of_index(index)};
}

static ink mix_distinct(mixer *m, theme_colour colour) {
    ink mixed = mix(m, colour, m->used);
    if (!m->direct)
        m->used[mixed.number] = true;
    return mixed;
}

/* Judged as shown, since rounding to 256 colours can cost the contrast that a theme has. */
static style written(mixer *m, theme_colour wanted, ink ground, attr_t attributes) {
    ink text = mix(m, wanted, NULL);
    if (m->direct)
        text = mix(m, (theme_colour){.value = colour_legible(text.shown, ground.shown)}, NULL);
    else
        text.number = colour_legible_index(text.number, ground.shown);
    return pair_of(m, text.number, ground.number, attributes);
}

static style strip_of(mixer *m, theme_colour colour) {
    ink ground = mix(m, colour, NULL);
    return written(m, theme_lettering(m->theme, ground.shown), ground, A_BOLD);
}

static surface inked(mixer *m, theme_colour text, ink ground, ink behind) {
    style face = written(m, text, ground, A_BOLD);
    style blank = pair_of(m, DEFAULT_COLOUR, ground.number, face.attributes);
    return (surface){face, blank, pair_of(m, ground.number, behind.number, A_NORMAL)};
}

static surface surface_of(mixer *m, ink ground, ink behind) {
    return inked(m, theme_lettering(m->theme, ground.shown), ground, behind);
}

static void mix_page(palette *p, mixer *m, ink page) {
    const theme *t = m->theme;
    p->plain = written(m, t->text, page, A_NORMAL);
    p->strong = p->warning = (style){A_BOLD, p->plain.pair};
    p->quiet = written(m, t->dim, page, A_NORMAL);
    p->accent = written(m, t->accent, page, A_BOLD);
    p->title = p->selected = strip_of(m, t->accent);
    p->counter = strip_of(m, t->counter);
    p->good = strip_of(m, t->good);
    p->bad = strip_of(m, t->bad);
    p->question = strip_of(m, t->neutral);
    int black = mix(m, (theme_colour){0x000000, 16}, NULL).number;
    int white = mix(m, (theme_colour){0xFFFFFF, 231}, NULL).number;
    p->paper = pair_of(m, black, white, A_NORMAL);
    p->ink = pair_of(m, white, black, A_NORMAL);
}

static void mix_cells(palette *p, mixer *m, ink page) {
    const theme *t = m->theme;
    ink board = mix_distinct(m, t->board);
    p->board = surface_of(m, board, page);
    p->empty = surface_of(m, mix_distinct(m, t->empty), board);
    p->cursor = surface_of(m, mix(m, t->cursor, m->used), board);
    for (size_t seat = 0; seat < PARLOR_MAX_SEATS; seat++) {
        p->pieces[seat] = surface_of(m, mix(m, t->pieces[seat], m->used), board);
        p->winning[seat] = inked(m, t->pieces[seat], mix(m, t->winning, NULL), board);
    }
    for (size_t i = 0; i < THEME_RANKS; i++)
        p->tiles[i] = surface_of(m, mix_distinct(m, t->tiles[i]), board);
}

static void use_theme(palette *p) {
    mixer *m = &(mixer){.theme = &p->theme, .direct = COLORS >= DIRECT_COLOURS};
    ink page = mix(m, m->theme->background, NULL);
    p->solid = true;
    mix_page(p, m, page);
    mix_cells(p, m, page);
    cchar_t blank;
    setcchar(&blank, L" ", A_NORMAL, p->plain.pair, NULL);
    bkgrndset(&blank);
}

/* Bold brightens white, which helps, and turns black to grey, which does not. */
static style basic(mixer *m, int ground) {
    bool dark = ground == COLOR_RED || ground == COLOR_BLUE;
    return pair_of(m, dark ? COLOR_WHITE : COLOR_BLACK, ground, dark ? A_BOLD : A_NORMAL);
}

static void use_eight_colours(palette *p, mixer *m) {
    /* No text is legible on magenta. */
    static const int grounds[] = {COLOR_WHITE, COLOR_CYAN,   COLOR_GREEN,
                                  COLOR_BLUE,  COLOR_YELLOW, COLOR_RED};
    for (size_t i = 0; i < THEME_RANKS; i++)
        p->tiles[i].face = p->tiles[i].blank = basic(m, grounds[i % COUNT_OF(grounds)]);
    p->title = p->good = basic(m, COLOR_YELLOW);
    p->counter = p->question = basic(m, COLOR_WHITE);
    p->bad = basic(m, COLOR_RED);
    p->paper = basic(m, COLOR_WHITE);
    p->ink = pair_of(m, COLOR_WHITE, COLOR_BLACK, A_NORMAL);
    p->selected = p->cursor.face = p->cursor.blank = basic(m, COLOR_CYAN);
    for (size_t seat = 0; seat < PARLOR_MAX_SEATS; seat++) {
        p->pieces[seat].face = p->pieces[seat].blank = basic(m, seat ? COLOR_BLUE : COLOR_RED);
        p->winning[seat].face = p->winning[seat].blank = p->good;
    }
    p->quiet = (style){A_DIM, 0};
}

static void use_attributes(palette *p) {
    static const attr_t looks[] = {
        A_NORMAL,   A_BOLD, A_REVERSE, A_BOLD | A_UNDERLINE, A_REVERSE | A_BOLD | A_UNDERLINE,
        A_UNDERLINE};
    for (size_t i = 0; i < THEME_RANKS; i++) {
        p->tiles[i].face.attributes = looks[i % COUNT_OF(looks)];
        p->tiles[i].blank.attributes = p->tiles[i].face.attributes & A_REVERSE;
    }
    p->title = p->good = p->bad = p->question = (style){A_REVERSE | A_BOLD, 0};
    p->paper = (style){A_REVERSE, 0}; /* most terminals are dark */
    p->counter = p->selected = p->cursor.face = p->cursor.blank = (style){A_REVERSE, 0};
    for (size_t seat = 0; seat < PARLOR_MAX_SEATS; seat++) {
        p->pieces[seat].face = p->strong;
        p->winning[seat] = (surface){.face = p->good, .blank = p->counter};
    }
}

static bool start_colours(void) {
    const char *refused = getenv("NO_COLOR");
    if ((refused && *refused) || !has_colors() || start_color() == ERR)
        return false;
    use_default_colors();
    return COLORS >= 8;
}

static bool load(palette *p, const char *name) {
    parlor_error error;
    if (theme_load(THEME_FOLDERS(p->host), name ? name : DEFAULT_THEME, &p->theme, &error) == 0)
        return true;
    p->host->warn(p->host, error.message);
    return false;
}

void palette_open(palette *p, const parlor_host *host) {
    *p = (palette){.unicode = str_equal(nl_langinfo(CODESET), "UTF-8"), .host = host};
    p->strong = p->warning = p->accent = (style){A_BOLD, 0};
    bool themed = load(p, host->setting(host, "theme")) || load(p, DEFAULT_THEME);
    if (!start_colours())
        use_attributes(p);
    else if (themed && COLORS >= INDEXED_COLOURS)
        use_theme(p);
    else
        use_eight_colours(p, &(mixer){0});
}

static bool choose(palette *p, const char *name) {
    if (!load(p, name))
        return false;
    if (p->solid) {
        use_theme(p);
        clearok(curscr, TRUE);
    }
    p->host->remember(p->host, "theme", p->theme.name);
    return true;
}

static bool choose_first(palette *p, const char *names) {
    for (char name[THEME_NAME]; choice_next(&names, name, sizeof name);)
        if (choose(p, name))
            return true;
    return false;
}

void palette_cycle(palette *p) {
    buffer names = {0};
    theme_names(THEME_FOLDERS(p->host), &names);
    const char *later = buffer_text(&names);
    char name[THEME_NAME];
    while (choice_next(&later, name, sizeof name) && !str_equal(name, p->theme.name))
        continue;
    if (!choose_first(p, later))
        choose_first(p, buffer_text(&names));
    buffer_free(&names);
}

const surface *palette_tile(const palette *p, int rank) {
    return &p->tiles[theme_tile_slot(rank)];
}

const surface *palette_cell(const palette *p, const parlor_cell *cell) {
    if (cell->style == PARLOR_PIECE)
        return &(cell->winning ? p->winning : p->pieces)[cell->shade % PARLOR_MAX_SEATS];
    return cell->style == PARLOR_EMPTY ? &p->empty : palette_tile(p, cell->shade);
}
