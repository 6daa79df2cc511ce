#include "draw/key_help.h"

#include "abilities.h"

#include "kit/base/text.h"

typedef struct key_entry {
    uint32_t needs;
    const char *keys;
    const char *unicode_keys; /* if there is a nicer spelling */
    const char *brief;        /* NULL keeps it out of the row */
    const char *meaning;      /* NULL keeps it off the help page */
    uint32_t yields_to;       /* any of these keeps it out of the row, which has better uses then */
} key_entry;

/* In a narrow window the first ones go first. */
static const key_entry entries[] = {
    {CAN_STEER, "arrows {w}{a}{s}{d} {h}{j}{k}{l}", "←↑↓→ {w}{a}{s}{d} {h}{j}{k}{l}", "move",
     "move", IN_AUTOPLAY},
    {CAN_STEER, "8 4 2 6", NULL, NULL, "move, as on the keypad", 0},
    {CAN_CHOOSE, "arrows {w}{a}{s}{d} {h}{j}{k}{l}", NULL, NULL, "move the cursor", 0},
    {CAN_CHOOSE, "enter", "←↑↓→ enter", "play", "play at the cursor; so does space", IN_AUTOPLAY},
    {CAN_CHOOSE, "1-9 click", NULL, NULL, "play there at once", 0},
    {CAN_SWITCH, "{v}", NULL, "opponent", "switch between two players and the computer", 0},
    {PARLOR_MAY_SEEK, "home end", NULL, NULL, "go to the start; to the end, or back to live", 0},
    {PARLOR_MAY_SEEK, "pgup pgdn , .", NULL, NULL, "go to the previous or next game", 0},
    {PARLOR_MAY_SEEK, "up down", NULL, NULL, "step by ten", 0},
    {PARLOR_MAY_SEEK, "+ -", NULL, "speed", "change the speed", IN_REVIEW},
    {PARLOR_MAY_SEEK, "[ ]", NULL, "jump", "go to the previous or next mark", IN_REVIEW},
    {PARLOR_MAY_SEEK, "left right", "← →", "step", "step by one", 0},
    {IN_REVIEW, "{z} {x}", NULL, "mistakes", "go to the previous or next mistake", 0},
    {PARLOR_MAY_TAKE_OVER, "{p}", NULL, "play on", "take over from here, as practice", 0},
    {PARLOR_MAY_SEEK, "space", NULL, "pause", "pause or go on", IN_REVIEW},
    {PARLOR_MAY_HINT | IN_PLAY, "{i}", NULL, "hint",
     "compare the moves; a game in play becomes practice", PARLOR_MAY_SEEK | IN_AUTOPLAY},
    {PARLOR_MAY_AUTOPLAY | IN_PLAY, "{o}", NULL, "auto",
     "start or stop autoplay, as practice; + - set its pace", CAN_SWITCH | IN_AUTOPLAY},
    {IN_AUTOPLAY, "+ -", NULL, "pace", NULL, 0},
    {PARLOR_MAY_REVIEW, "{e}", NULL, "review", "review this game: accuracy, mistakes and luck", 0},
    {IN_CLUB, "1-7 tab", NULL, NULL, "go to another page of the club", 0},
    {IN_CLUB, "arrows enter", NULL, NULL, "choose a row; left and right change its value", 0},
    {IN_CLUB, "f", NULL, NULL, "find an opponent, on pages 1 and 2", 0},
    {IN_CLUB, "{p}", NULL, NULL, "show the profile of the name in this row", 0},
    {IN_CLUB, "{r}", NULL, NULL, "race the recording of the game in this row", 0},
    {IN_CLUB, "esc", NULL, NULL, "go back", 0},
    {HAS_STANDINGS, "{c}", NULL, "standings", "show the standings", 0},
    {PARLOR_MAY_RESIGN | IN_PLAY, "{r}", NULL, "resign", "give up this game", 0},
    {PARLOR_MAY_LEAVE, "{b}", NULL, "back", "leave this table", HAS_CLUB},
    {PARLOR_MAY_LEAVE | HAS_CLUB, "{b}", NULL, "lobby", NULL, 0},
    {CAN_WAKE, "{c} enter", NULL, NULL, "continue the game that sleeps", 0},
    {0, "{t}", NULL, NULL, "next theme", 0},
    {0, "{m}", NULL, "menu", "menu", 0},
    {0, "?", NULL, "help", "show or hide this page", 0},
    {PARLOR_MAY_RESTART, "{n}", NULL, "new", "new game", 0},
    {CAN_REMATCH, "{n}", NULL, "rematch", "race again", 0},
    {PARLOR_MAY_UNDO, "{u}", NULL, "undo", "undo, which makes the game practice", IN_AUTOPLAY},
    {IN_AUTOPLAY, "{o}", NULL, "stop", NULL, 0},
    {0, "{q}", NULL, "quit", "quit", 0},
};

/* Returns the width of the entries from `first` to before `end`. In a row without height, that is
 * all it does. */
static int put_entries(area row, const palette *p, const keymap *map, uint32_t abilities,
                       size_t first, size_t end, int gap) {
    int width = 0;
    for (const key_entry *e = entries + first; e < entries + end; e++) {
        if (!e->brief || abilities & e->yields_to || !able(abilities, e->needs))
            continue;
        spelling spelled =
            keymap_spell(map, e->unicode_keys && p->unicode ? e->unicode_keys : e->keys);
        const char *keys = text_trim(spelled.text);
        if (!*keys)
            continue;
        width += canvas_text(area_after(row, width), ALIGN_LEFT, p->strong, keys) + 1;
        width += canvas_text(area_after(row, width), ALIGN_LEFT, p->plain, e->brief) + gap;
    }
    return width - gap;
}

/* Draws nothing and returns false if they do not fit. */
static bool fit_entries(area row, const palette *p, const keymap *map, uint32_t abilities,
                        size_t first, size_t end) {
    const area ruler = {.width = INT16_MAX};
    int tightest = row.width < 40 ? 1 : 2;
    for (int gap = 3; gap >= tightest; gap--) {
        int spare = row.width - put_entries(ruler, p, map, abilities, first, end, gap);
        if (spare >= 0) {
            put_entries(area_after(row, spare / 2), p, map, abilities, first, end, gap);
            return true;
        }
    }
    return false;
}

int key_help_draw(area rows, const palette *p, const keymap *map, uint32_t abilities) {
    size_t first = 0;
    while (first < COUNT_OF(entries) &&
           !fit_entries(area_row(rows, 0), p, map, abilities, first, COUNT_OF(entries)))
        first++;
    if (!first || rows.height < 2)
        return 1;
    size_t end = first;
    while (end && !fit_entries(area_row(rows, 1), p, map, abilities, 0, end))
        end--;
    return 2;
}

void key_help_add_all(buffer *out, const keymap *map, uint32_t abilities) {
    enum { KEYS_WIDTH = 18 };
    for (const key_entry *e = entries; e < entries + COUNT_OF(entries); e++) {
        if (!e->meaning || !able(abilities, e->needs))
            continue;
        spelling spelled = keymap_spell(map, e->keys);
        const char *keys = text_trim(spelled.text);
        text_add_padded(out, *keys ? keys : "(no key)", KEYS_WIDTH);
        buffer_print(out, "%s\n", e->meaning);
    }
    if (abilities &
        (PARLOR_MAY_UNDO | PARLOR_MAY_HINT | PARLOR_MAY_AUTOPLAY | PARLOR_MAY_TAKE_OVER))
        buffer_add(out,
                   "\nOnce a game is practice, it raises no best score and counts as no win or "
                   "loss. What you scored before that still stands.\n");
}
