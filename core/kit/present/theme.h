/* Themes: INI files of colours, which every frontend reads alike. */
#ifndef KIT_THEME_H
#define KIT_THEME_H

#include "kit/base/buffer.h"

#include <parlor/game.h>

#define DEFAULT_THEME "classic"
#define LEAST_CONTRAST 4.5

enum { THEME_RANKS = 20, THEME_NAME = 48 };

typedef uint32_t rgb; /* 0xRRGGBB */

typedef struct theme_colour {
    rgb value;
    uint8_t index; /* stands in for it among a terminal's 256; 0 leaves that to the frontend */
} theme_colour;

typedef struct theme {
    char name[THEME_NAME];
    bool dark;
    theme_colour background, text, dim, grid, accent; /* the page */
    theme_colour dark_text, light_text;               /* for lettering all that follows */
    theme_colour board, empty, counter, good, bad, neutral, cursor, winning;
    theme_colour pieces[PARLOR_MAX_SEATS];
    theme_colour tiles[THEME_RANKS]; /* from rank 1 */
} theme;

/* Each has its themes in themes/. The first two may be NULL. Earlier ones hide later ones. */
typedef struct theme_folders {
    const char *config, *data, *share;
} theme_folders;

/* For a parlor_host, or anything else with these three members. */
#define THEME_FOLDERS(of)                                                                          \
    (&(theme_folders){(of)->config_folder, (of)->data_folder, (of)->share_folder})

/* Fills an empty buffer with "a|b|c", the installed themes first. */
void theme_names(const theme_folders *folders, buffer *names);

/* Returns 0, or PARLOR_EINVAL with `*loaded` unchanged. */
int theme_load(const theme_folders *folders, const char *name, theme *loaded, parlor_error *error);

/* Where a tile of any rank from 1 up stands in `tiles`. */
size_t theme_tile_slot(int rank);

/* Whichever of the theme's two letterings stands out more on `ground`. It may need
 * colour_legible. */
theme_colour theme_lettering(const theme *t, rgb ground);

/* The WCAG ratio, from 1 to 21. */
double colour_contrast(rgb a, rgb b);

/* `wanted`, darkened or lightened no more than it takes to reach LEAST_CONTRAST on `ground`. */
rgb colour_legible(rgb wanted, rgb ground);

#endif
