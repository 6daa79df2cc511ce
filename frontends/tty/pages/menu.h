/* The pages that stand in for the board: the menu, what it leads to, and the help. They only say
 * what the user wants; the controls carry it out. */
#ifndef TTY_MENU_H
#define TTY_MENU_H

#include "pages/drill_page.h"
#include "pages/editor_page.h"
#include "pages/game_form.h"
#include "pages/history_page.h"
#include "pages/lobby_page.h"
#include "pages/name_page.h"
#include "pages/progress_page.h"

typedef enum menu_page {
    PAGE_NONE,
    PAGE_MAIN,
    PAGE_NAME,
    PAGE_SCORES,
    PAGE_HISTORY,
    PAGE_TABLES,
    PAGE_EDITOR,
    PAGE_PROGRESS,
    PAGE_DRILL,
    PAGE_HELP,
} menu_page;

typedef enum menu_wish {
    WISH_NOTHING,
    WISH_COMMAND, /* give `command` */
    WISH_THEME,
    WISH_ANIMATION,
    WISH_QUIT,
    WISH_LEAVE,
    WISH_LOBBY,
    WISH_STANDINGS,
} menu_wish;

/* What the pages show of the world around them. */
typedef struct menu_facts {
    const parlor_table *table; /* may be NULL */
    uint32_t abilities;
    const char *user;
    const char *theme;
    bool animated;
    const keymap *keys;
    bool has_account;
} menu_facts;

/* All zeroes is a closed one. */
typedef struct menu {
    menu_page page;
    menu_page behind; /* where Esc leads */
    buffer command;
    list entries;
    game_form form;
    bool adjusted; /* since the menu was opened, so a late `games` reply must not undo that */
    name_page name;
    history_page history;
    lobby_page lobby;
    editor_page editor;
    progress_page progress;
    drill_page drill;
    char copied[PARLOR_CODE]; /* for the clipboard; the owner sends it and resets this */
    buffer scores;
    int scrolled;
} menu;

menu_wish menu_open(menu *m, menu_page page);

/* `game` is "" for any, and NULL to ask the drill that is open anew. */
menu_wish menu_open_drill(menu *m, const char *game);

void menu_free(menu *m);

/* Whether the page takes bytes as they were typed. Others take the usual keys of keymap.h. */
bool menu_takes_text(const menu *m);

/* Whether it shows statistics that will change as more games are reviewed. */
bool menu_awaits_reviews(const menu *m);

menu_wish menu_press(menu *m, const menu_facts *facts, int key);

/* Takes the reply to a command. */
menu_wish menu_hear(menu *m, const menu_facts *facts, const parlor_event *event);

/* `notice` may be "". */
void menu_draw(menu *m, const menu_facts *facts, const palette *p, ticker *times,
               const char *notice);

#endif
