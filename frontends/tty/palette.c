#include "palette.h"

#include "kit/base.h"

#include <langinfo.h>
#include <stdlib.h>

enum { DEFAULT_COLOUR = -1, DIRECT_COLOURS = 1 << 24 };

static const double least_contrast = 4.5;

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

static ink mix(const mixer *m, rgb colour, const bool *avoiding) {
    if (m->direct) {
        /* The lowest numbers still mean the terminal's own colours. */
        rgb shown = colour < INDEXED_COLOURS ? colour | 0x000100 : colour;
        return (ink){(int)shown, shown};
    }
    int index = colour_nearest_index(colour, avoiding);
    return (ink){index, colour_of_index(index)};
}

static ink mix_distinct(mixer *m, rgb colour) {
    ink mixed = mix(m, colour, m->used);
    if (!m->direct)
        m->used[mixed.number] = true;
    return mixed;
}

/* One of black and white always has contrast enough. */
static style lettered(mixer *m, ink ground) {
    const rgb choices[] = {m->theme->dark_text, m->theme->light_text, 0x000000, 0xFFFFFF};
    ink text = {0};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        text = mix(m, choices[i], NULL);
        if (colour_contrast(text.shown, ground.shown) >= least_contrast)
            break;
    }
    return pair_of(m, text.number, ground.number, A_BOLD);
}

static surface surface_of(mixer *m, ink ground, int behind) {
    style face = lettered(m, ground);
    style blank = pair_of(m, DEFAULT_COLOUR, ground.number, face.attributes);
    return (surface){face, blank, pair_of(m, ground.number, behind, A_NORMAL)};
}

static void use_theme(palette *p, mixer *m) {
    const theme *t = m->theme;
    ink board = mix_distinct(m, t->board);
    p->solid = true;
    p->board = surface_of(m, board, DEFAULT_COLOUR);
    p->empty = surface_of(m, mix_distinct(m, t->empty), board.number);
    for (size_t i = 0; i < THEME_RANKS; i++)
        p->tiles[i] = surface_of(m, mix_distinct(m, t->tiles[i]), board.number);
    p->title = lettered(m, mix(m, t->title, NULL));
    p->counter = lettered(m, mix(m, t->counter, NULL));
    p->good = lettered(m, mix(m, t->good, NULL));
    p->bad = lettered(m, mix(m, t->bad, NULL));
    p->question = lettered(m, mix(m, t->question, NULL));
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
    p->counter = (style){A_REVERSE, 0};
}

static bool start_colours(void) {
    const char *refused = getenv("NO_COLOR");
    if ((refused && *refused) || !has_colors() || start_color() == ERR)
        return false;
    use_default_colors();
    return COLORS >= 8;
}

void palette_make(palette *p, const theme *t) {
    *p = (palette){.unicode = same(nl_langinfo(CODESET), "UTF-8"),
                   .strong = {A_BOLD, 0},
                   .warning = {A_BOLD, 0}};
    if (!start_colours()) {
        use_attributes(p);
        return;
    }
    mixer m = {.theme = t, .direct = COLORS >= DIRECT_COLOURS};
    p->quiet.attributes = A_DIM;
    if (COLORS >= INDEXED_COLOURS)
        use_theme(p, &m);
    else
        use_eight_colours(p, &m);
}

const surface *palette_tile(const palette *p, int rank) {
    enum { REPEATING = 6 }; /* past the theme's end, its last colours come round again */
    while (rank > THEME_RANKS)
        rank -= REPEATING;
    return &p->tiles[MAX(rank, 1) - 1];
}
