#include "pages/menu.h"

#include "abilities.h"
#include "draw/key_help.h"
#include "pages/main_page.h"
#include "terminal/keys.h"
#include "widgets/panel.h"

#include "kit/base/text.h"

menu_wish menu_open(menu *m, menu_page page) {
    m->behind = m->page;
    m->page = page;
    m->scrolled = 0;
    if (page != PAGE_MAIN)
        return WISH_NOTHING;
    m->adjusted = false;
    m->entries.selected = 0;
    buffer_clear(&m->command);
    buffer_add(&m->command, "games");
    return WISH_COMMAND;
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

static menu_wish press_in_history(menu *m, int key) {
    if (!history_page_press(&m->history, key, &m->command))
        return WISH_NOTHING;
    m->page = PAGE_NONE;
    return WISH_COMMAND;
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

bool menu_awaits_reviews(const menu *m) {
    return m->page == PAGE_PROGRESS && progress_page_is_partial(&m->progress);
}

menu_wish menu_press(menu *m, const menu_facts *facts, int key) {
    if (m->page == PAGE_EDITOR && key != PRESS_ESCAPE)
        return press_in_editor(m, facts, key);
    if (m->page == PAGE_NAME && key != PRESS_ESCAPE)
        return name_page_press(&m->name, key, &m->command) ? WISH_COMMAND : WISH_NOTHING;
    if (key == PRESS_ESCAPE || (key == '?' && m->page == PAGE_HELP))
        go_back(m);
    else if (key == 'm' && m->page == PAGE_TABLES)
        return menu_open(m, PAGE_MAIN);
    else if (key == 'm')
        m->page = PAGE_NONE;
    else if (key == 'q' || key == 't')
        return key == 'q' ? WISH_QUIT : WISH_THEME;
    else if (m->page == PAGE_MAIN)
        return key == '?' ? menu_open(m, PAGE_HELP) : main_page_press(m, facts, key);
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
    } else if (m->page == PAGE_NAME && m->name.sent && str_equal(event->name, "ok")) {
        go_back(m);
    }
    json_decref(reply);
    return wish;
}

static void draw_help(menu *m, const menu_facts *facts, const palette *p) {
    buffer text = {0};
    if (facts->table && facts->table->game)
        buffer_print(&text, "%s\n\n", facts->table->game->game->rules);
    key_help_add_all(&text, facts->keys, facts->abilities);
    panel_draw_text(p, "Rules and keys", buffer_text(&text), &m->scrolled);
    buffer_free(&text);
}

void menu_draw(menu *m, const menu_facts *facts, const palette *p, ticker *times,
               const char *notice) {
    if (m->page == PAGE_MAIN)
        main_page_draw(m, facts, p, notice);
    else if (m->page == PAGE_HISTORY)
        history_page_draw(&m->history, p, facts->keys);
    else if (m->page == PAGE_TABLES)
        lobby_page_draw(&m->lobby, p, facts->keys, notice);
    else if (m->page == PAGE_EDITOR)
        editor_page_draw(&m->editor, p, notice);
    else if (m->page == PAGE_NAME)
        name_page_draw(&m->name, p, notice);
    else if (m->page == PAGE_PROGRESS)
        progress_page_draw(&m->progress, p);
    else if (m->page == PAGE_DRILL)
        drill_page_draw(&m->drill, p, times, notice);
    else if (m->page == PAGE_SCORES)
        panel_draw_text(p, "Scores", buffer_text(&m->scores), &m->scrolled);
    else
        draw_help(m, facts, p);
}
