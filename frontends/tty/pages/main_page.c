#include "pages/main_page.h"

#include "abilities.h"
#include "widgets/panel.h"

#include "kit/rules/position.h"

enum { MENU_WIDTH = 42 };
enum {
    SET_UP,
    START,
    DAILY,
    STANDINGS,
    EDIT,
    COPY,
    LEAVE,
    RENAME,
    THEME,
    ANIMATION,
    TABLES,
    SCORES,
    HISTORY,
    PROGRESS,
    DRILL,
    HELP,
    QUIT
};

static menu_wish wish_command(menu *m, const char *command) {
    buffer_clear(&m->command);
    buffer_add(&m->command, command);
    return WISH_COMMAND;
}

static void list_entries(menu *m, const menu_facts *facts) {
    list *l = &m->entries;
    list_clear(l);
    if (facts->abilities & (PARLOR_MAY_RESTART | PARLOR_MAY_SIT) && m->form.games) {
        game_form_add_rows(&m->form, l, SET_UP);
        list_add(l, START, "Start this game", "");
        if (!(facts->abilities & PARLOR_MAY_SIT) && game_form_is_for_one(&m->form))
            list_add(l, DAILY, "Daily game", "");
        if (editor_page_suits(&m->form))
            list_add(l, EDIT, "Set up a position", "");
    }
    if (facts->table && facts->table->game && position_has_codes(facts->table->game))
        list_add(l, COPY, "Copy the position's code", "");
    if (facts->abilities & HAS_STANDINGS)
        list_add(l, STANDINGS, "Standings", "");
    if (facts->abilities & PARLOR_MAY_LEAVE)
        list_add(l, LEAVE, "Leave this table", "");
    int settings = l->count;
    if (facts->abilities & PARLOR_MAY_RENAME && !facts->has_account)
        list_add(l, RENAME, "Name", facts->user);
    list_add(l, THEME, "Theme", facts->theme);
    list_add(l, ANIMATION, "Animation", facts->animated ? "on" : "off")->adjustable = true;
    l->items[settings].heads_group = true;
    list_add(l, SCORES, "Scores", "")->heads_group = true;
    if (facts->abilities & PARLOR_MAY_CHOOSE)
        list_add(l, TABLES, facts->abilities & HAS_CLUB ? "Lobby" : "Tables", "");
    if (facts->abilities & PARLOR_MAY_BROWSE)
        list_add(l, HISTORY, "Past games", "");
    bool is_local = facts->abilities & PARLOR_MAY_BROWSE && !(facts->abilities & PARLOR_MAY_CHOOSE);
    if (is_local || facts->has_account)
        list_add(l, PROGRESS, "Progress", "");
    if (facts->abilities & PARLOR_MAY_BROWSE)
        list_add(l, DRILL, "Drill", "");
    list_add(l, HELP, "Rules and keys", "");
    list_add(l, QUIT, "Quit", "");
}

static menu_wish choose(menu *m, const menu_facts *facts, const list_item *item, int step) {
    switch (item->action) {
    case SET_UP:
        m->adjusted = true;
        game_form_adjust(&m->form, item->index, step);
        return WISH_NOTHING;
    case START:
        m->page = PAGE_NONE;
        buffer_clear(&m->command);
        game_form_add_command(&m->form, &m->command);
        return WISH_COMMAND;
    case DAILY:
        m->page = PAGE_NONE;
        buffer_clear(&m->command);
        buffer_print(&m->command, "new %s daily=on", game_form_game(&m->form));
        return WISH_COMMAND;
    case STANDINGS:
        m->page = PAGE_NONE;
        return WISH_STANDINGS;
    case EDIT:
        menu_open(m, PAGE_EDITOR);
        editor_page_open(&m->editor, &m->form, facts->table, &m->command);
        return WISH_COMMAND;
    case COPY:
        return wish_command(m, "code");
    case LEAVE:
        m->page = PAGE_NONE;
        return WISH_LEAVE;
    case RENAME:
        name_page_open(&m->name, facts->user);
        return menu_open(m, PAGE_NAME);
    case THEME:
        return WISH_THEME;
    case ANIMATION:
        return WISH_ANIMATION;
    case TABLES:
        m->page = facts->abilities & HAS_CLUB ? PAGE_NONE : PAGE_TABLES;
        return facts->abilities & HAS_CLUB ? WISH_LOBBY : wish_command(m, "list");
    case SCORES:
        return wish_command(m, "scores");
    case HISTORY:
        return wish_command(m, "history");
    case PROGRESS:
        return wish_command(m, "progress");
    case DRILL:
        return menu_open_drill(m, m->form.games ? game_form_game(&m->form) : "");
    case HELP:
        return menu_open(m, PAGE_HELP);
    default:
        return WISH_QUIT;
    }
}

menu_wish main_page_press(menu *m, const menu_facts *facts, int key) {
    list_entries(m, facts);
    list_outcome outcome = list_press(&m->entries, key);
    if (outcome == LIST_NOTHING)
        return WISH_NOTHING;
    const list_item *item = &m->entries.items[m->entries.selected];
    return choose(m, facts, item, outcome == LIST_PREVIOUS ? -1 : 1);
}

void main_page_draw(menu *m, const menu_facts *facts, const palette *p, const char *notice) {
    list *l = &m->entries;
    list_entries(m, facts);
    const list_item *item = &l->items[MIN(l->selected, l->count - 1)];
    if (!*notice && item->action == SET_UP)
        notice = game_form_help(&m->form, item->index);
    extent size = {list_height(l), MENU_WIDTH};
    list_draw(l, panel_draw(p, size, "Parlor", notice, "arrows choose   enter select   esc back"),
              p);
}
