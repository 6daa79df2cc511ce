#include "pages/menu.h"

#include "abilities.h"
#include "draw/key_help.h"
#include "pages/panel.h"
#include "terminal/keys.h"

#include "kit/base/text.h"
#include "kit/rules/position.h"

#include <string.h>

enum { MENU_WIDTH = 42, BACKSPACE = 0x7F, CONTROL_U = 'U' - '@' };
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

static menu_wish wish_command(menu *m, const char *command, const char *argument) {
    buffer_clear(&m->command);
    buffer_print(&m->command, "%s%s", command, argument);
    return WISH_COMMAND;
}

menu_wish menu_open(menu *m, menu_page page) {
    m->behind = m->page;
    m->page = page;
    m->scrolled = 0;
    m->naming = false;
    m->adjusted &= page != PAGE_MAIN;
    if (page == PAGE_MAIN)
        m->entries.selected = 0;
    return page == PAGE_MAIN ? wish_command(m, "games", "") : WISH_NOTHING;
}

menu_wish menu_open_drill(menu *m, const char *game) {
    if (game)
        menu_open(m, PAGE_DRILL);
    drill_page_open(&m->drill, game, &m->command);
    return WISH_COMMAND;
}

static void go_back(menu *m) {
    m->page = m->behind;
    m->behind = PAGE_NONE;
}

void menu_free(menu *m) {
    buffer_free(&m->command);
    buffer_free(&m->scores);
    list_free(&m->entries);
    history_page_free(&m->history);
    game_form_free(&m->form);
    lobby_page_free(&m->lobby);
    editor_page_free(&m->editor);
    progress_page_free(&m->progress);
    drill_page_free(&m->drill);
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
        wish_command(m, "new ", game_form_game(&m->form));
        buffer_add(&m->command, " daily=on");
        return WISH_COMMAND;
    case STANDINGS:
        m->page = PAGE_NONE;
        return WISH_STANDINGS;
    case EDIT:
        menu_open(m, PAGE_EDITOR);
        editor_page_open(&m->editor, &m->form, facts->table, &m->command);
        return WISH_COMMAND;
    case COPY:
        return wish_command(m, "code", "");
    case LEAVE:
        m->page = PAGE_NONE;
        return WISH_LEAVE;
    case RENAME:
        PRINT(m->name, "%s", facts->user);
        return menu_open(m, PAGE_NAME);
    case THEME:
        return WISH_THEME;
    case ANIMATION:
        return WISH_ANIMATION;
    case TABLES:
        m->page = facts->abilities & HAS_CLUB ? PAGE_NONE : PAGE_TABLES;
        return facts->abilities & HAS_CLUB ? WISH_LOBBY : wish_command(m, "list", "");
    case SCORES:
        return wish_command(m, "scores", "");
    case HISTORY:
        return wish_command(m, "history", "");
    case PROGRESS:
        return wish_command(m, "progress", "");
    case DRILL:
        return menu_open_drill(m, m->form.games ? game_form_game(&m->form) : "");
    case HELP:
        return menu_open(m, PAGE_HELP);
    default:
        return WISH_QUIT;
    }
}

static menu_wish press_in_main(menu *m, const menu_facts *facts, int key) {
    list_entries(m, facts);
    list_outcome outcome = list_press(&m->entries, key);
    if (outcome == LIST_NOTHING)
        return WISH_NOTHING;
    const list_item *item = &m->entries.items[m->entries.selected];
    return choose(m, facts, item, outcome == LIST_PREVIOUS ? -1 : 1);
}

static menu_wish press_in_history(menu *m, int key) {
    if (!history_page_press(&m->history, key, &m->command))
        return WISH_NOTHING;
    m->page = PAGE_NONE;
    return WISH_COMMAND;
}

static void erase_character(char *text) {
    size_t length = strlen(text);
    while (length > 0 && (text[--length] & 0xC0) == 0x80) {
    }
    text[length] = '\0';
}

static menu_wish press_in_name(menu *m, int key) {
    size_t length = strlen(m->name);
    m->naming = key == '\r' || key == '\n';
    if (m->naming)
        return wish_command(m, "name ", m->name);
    if (key == BACKSPACE || key == '\b') {
        erase_character(m->name);
    } else if (key == CONTROL_U) {
        m->name[0] = '\0';
    } else if (key >= ' ' && key <= UINT8_MAX && length + 1 < sizeof m->name) {
        m->name[length] = (char)key;
        m->name[length + 1] = '\0';
    }
    return WISH_NOTHING;
}

static menu_wish press_in_editor(menu *m, const menu_facts *facts, int key) {
    editor_outcome outcome = editor_page_press(&m->editor, key, facts->table, &m->command);
    if (outcome == EDITOR_STARTS)
        m->page = PAGE_NONE;
    if (outcome == EDITOR_COPIES)
        PRINT(m->copied, "%s", m->editor.code);
    return outcome == EDITOR_ASKS || outcome == EDITOR_STARTS ? WISH_COMMAND : WISH_NOTHING;
}

bool menu_takes_text(const menu *m) {
    return m->page == PAGE_NAME || (m->page == PAGE_EDITOR && m->editor.focus != EDITOR_BOARD);
}

menu_wish menu_press(menu *m, const menu_facts *facts, int key) {
    if (m->page == PAGE_EDITOR && key != PRESS_ESCAPE)
        return press_in_editor(m, facts, key);
    if (m->page == PAGE_NAME && key != PRESS_ESCAPE)
        return press_in_name(m, key);
    if (key == PRESS_ESCAPE || (key == '?' && m->page == PAGE_HELP))
        go_back(m);
    else if (key == 'm' && m->page == PAGE_TABLES)
        return menu_open(m, PAGE_MAIN);
    else if (key == 'm')
        m->page = PAGE_NONE;
    else if (key == 'q' || key == 't')
        return key == 'q' ? WISH_QUIT : WISH_THEME;
    else if (m->page == PAGE_MAIN)
        return key == '?' ? menu_open(m, PAGE_HELP) : press_in_main(m, facts, key);
    else if (m->page == PAGE_TABLES)
        return lobby_page_press(&m->lobby, key, &m->command) ? WISH_COMMAND : WISH_NOTHING;
    else if (m->page == PAGE_HISTORY)
        return press_in_history(m, key);
    else if (m->page == PAGE_DRILL)
        return drill_page_press(&m->drill, key, &m->command) ? WISH_COMMAND : WISH_NOTHING;
    else if (m->page == PAGE_PROGRESS)
        progress_page_press(&m->progress, key);
    else
        m->scrolled = MAX(m->scrolled + scroll_distance(key, LINES / 2), 0);
    return WISH_NOTHING;
}

menu_wish menu_hear(menu *m, const menu_facts *facts, const parlor_event *event) {
    const parlor_table *table = facts->table;
    json_t *reply = json_loadb(event->line, event->length, 0, NULL);
    menu_wish wish = WISH_NOTHING;
    if (m->page == PAGE_EDITOR && str_equal(event->name, "checked")) {
        if (editor_page_hear(&m->editor, reply, &m->command) == EDITOR_ASKS)
            wish = WISH_COMMAND;
    } else if (str_equal(event->name, "code")) {
        PRINT(m->copied, "%s", json_text_at(reply, "code"));
    } else if (str_equal(event->name, "games") && !m->adjusted) {
        game_form_load(&m->form, json_object_get(reply, "games"), table);
        if (facts->abilities & HAS_CLUB)
            game_form_offer_terms(&m->form);
    } else if (str_equal(event->name, "tables")) {
        lobby_page_load(&m->lobby, reply);
        if (m->page == PAGE_NONE && table && !table->game &&
            !(facts->abilities & (CAN_WAKE | HAS_CLUB)))
            menu_open(m, PAGE_TABLES);
    } else if (m->page == PAGE_MAIN && str_equal(event->name, "history")) {
        history_page_load(&m->history, reply, facts->abilities & PARLOR_MAY_SIT);
        menu_open(m, PAGE_HISTORY);
    } else if (m->page == PAGE_MAIN && str_equal(event->name, "scores")) {
        buffer_clear(&m->scores);
        buffer_add(&m->scores, *event->text ? event->text : "No scores yet.");
        menu_open(m, PAGE_SCORES);
    } else if (str_equal(event->name, "progress")) {
        progress_page_load(&m->progress, reply, m->page == PAGE_PROGRESS);
        if (m->page == PAGE_MAIN || m->page == PAGE_NONE)
            menu_open(m, PAGE_PROGRESS);
    } else if (choice_has("drill|answered", event->name)) {
        drill_page_hear(&m->drill, reply);
    } else if (m->page == PAGE_NAME && m->naming && str_equal(event->name, "ok")) {
        go_back(m);
    }
    json_decref(reply);
    return wish;
}

static void draw_main(menu *m, const menu_facts *facts, const palette *p, const char *notice) {
    list *l = &m->entries;
    list_entries(m, facts);
    const list_item *item = &l->items[MIN(l->selected, l->count - 1)];
    if (!*notice && item->action == SET_UP)
        notice = game_form_help(&m->form, item->index);
    extent size = {list_height(l), MENU_WIDTH};
    list_draw(l, panel_draw(p, size, "Parlor", notice, "arrows choose   enter select   esc back"),
              p);
}

static void draw_name(const menu *m, const palette *p, const char *notice) {
    char text[PARLOR_NAME + 1];
    PRINT(text, "%s_", m->name);
    area inside =
        panel_draw(p, (extent){1, MENU_WIDTH}, "Your name", notice, "enter keep   esc cancel");
    canvas_text(inside, ALIGN_CENTRE, p->strong, text);
}

static void draw_help(menu *m, const menu_facts *facts, const palette *p) {
    buffer text = {0};
    if (facts->table && facts->table->game)
        buffer_print(&text, "%s\n\n", facts->table->game->game->rules);
    key_help_add_all(&text, facts->keys, facts->abilities);
    panel_draw_text(p, "Rules and keys", buffer_text(&text), &m->scrolled);
    buffer_free(&text);
}

void menu_draw(menu *m, const menu_facts *facts, const palette *p, const char *notice) {
    if (m->page == PAGE_MAIN)
        draw_main(m, facts, p, notice);
    else if (m->page == PAGE_HISTORY)
        history_page_draw(&m->history, p, facts->keys);
    else if (m->page == PAGE_TABLES)
        lobby_page_draw(&m->lobby, p, facts->keys, notice);
    else if (m->page == PAGE_EDITOR)
        editor_page_draw(&m->editor, p, notice);
    else if (m->page == PAGE_NAME)
        draw_name(m, p, notice);
    else if (m->page == PAGE_PROGRESS)
        progress_page_draw(&m->progress, p);
    else if (m->page == PAGE_DRILL)
        drill_page_draw(&m->drill, p, notice);
    else if (m->page == PAGE_SCORES)
        panel_draw_text(p, "Scores", buffer_text(&m->scores), &m->scrolled);
    else
        draw_help(m, facts, p);
}
