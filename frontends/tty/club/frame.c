#include "club/frame.h"

#include "terminal/keys.h"
#include "widgets/panel.h"

enum { CLUB_WIDTH = 78, CLUB_HEIGHT = 36, FEWEST_ROWS = 3, TAB_TEXT = 32 };

const club_page *club_page_at(club_page_id page) {
    static const club_page *const pages[CLUB_PAGES] = {
        [CLUB_PLAY] = &play_page,       [CLUB_RACES] = &races_page,
        [CLUB_DAILY] = &daily_page,     [CLUB_LEADERS] = &leaders_page,
        [CLUB_PROFILE] = &profile_page, [CLUB_ACCOUNT] = &account_page,
        [CLUB_PAIRING] = &pairing_page, [CLUB_RACE] = &race_page,
        [CLUB_LINK] = &link_page,       [CLUB_RECOVERY] = &recovery_page,
    };
    return pages[page] ? pages[page] : &lobby_club_page;
}

static bool has_tabs(const club *c) {
    return club_is_here(c) && club_page_at(c->page)->tab;
}

/* A narrow window names only the tab that is open, and a tiny one has no other. */
static void label_tab(const club *c, club_page_id tab, char text[TAB_TEXT]) {
    enum { ALL_NAMED = 72, ALL_NUMBERED = 30 };
    const char *name = club_page_at(tab)->tab;
    if (tab == c->page)
        print_into(text, TAB_TEXT, "[%d %s]", (int)tab, name);
    else if (COLS >= ALL_NAMED)
        print_into(text, TAB_TEXT, " %d %s ", (int)tab, name);
    else if (COLS >= ALL_NUMBERED)
        print_into(text, TAB_TEXT, " %d ", (int)tab);
    else
        text[0] = '\0';
}

static area place_of_tab(const club *c, club_page_id wanted) {
    area place = panel_title_row((extent){CLUB_HEIGHT, CLUB_WIDTH});
    int before = 0, all = 0, width = 0;
    for (club_page_id tab = CLUB_LOBBY; tab <= CLUB_ACCOUNT; tab++) {
        char text[TAB_TEXT];
        label_tab(c, tab, text);
        if (tab == wanted) {
            before = all;
            width = canvas_width(text);
        }
        all += canvas_width(text);
    }
    return (area){place.top, place.left + MAX(place.width - all, 0) / 2 + before, 1, width};
}

club_page_id frame_tab_for(const club *c, int key) {
    if (!has_tabs(c))
        return CLUB_SAME;
    if (key == '\t')
        return c->page == CLUB_ACCOUNT ? CLUB_LOBBY : c->page + 1;
    for (club_page_id tab = CLUB_LOBBY; tab <= CLUB_ACCOUNT; tab++)
        if (key == '0' + (int)tab ||
            (key_is_click(key) &&
             area_holds(place_of_tab(c, tab), click_row(key), click_column(key))))
            return tab;
    return CLUB_SAME;
}

static void draw_tabs(const club *c, const palette *p) {
    for (club_page_id tab = CLUB_LOBBY; tab <= CLUB_ACCOUNT; tab++) {
        char text[TAB_TEXT];
        label_tab(c, tab, text);
        canvas_text(place_of_tab(c, tab), ALIGN_LEFT, tab == c->page ? p->title : p->counter, text);
    }
}

static void add_if_room(buffer *out, const keymap *map, const char *keys) {
    spelling spelled = keymap_spell(map, keys);
    if (!out->length || canvas_width(buffer_text(out)) + 3 + canvas_width(spelled.text) <= COLS)
        buffer_join(out, "   ", spelled.text);
}

static void add_keys(const club *c, buffer *out) {
    const deed *d = sheet_selected(&c->sheet);
    const keymap *map = c->facts.keys;
    if (d->form || d->number)
        buffer_add(out, "left right change");
    else if (d->verb || *d->player)
        buffer_print(out, "enter %s", d->verb ? d->verb : "profile");
    if (d->verb && *d->player)
        add_if_room(out, map, "{p} profile");
    if (*d->chased)
        add_if_room(out, map, "{r} race it");
    if (*d->watched)
        add_if_room(out, map, "{v} watch");
    if (c->sheet.keys)
        add_if_room(out, map, c->sheet.keys);
    if (has_tabs(c))
        add_if_room(out, map, "1-7 pages");
    if (c->page != CLUB_PAIRING && c->page != CLUB_RACE &&
        (c->page != CLUB_LOBBY || c->facts.table->game))
        add_if_room(out, map, "esc back");
    add_if_room(out, map, "{m} menu");
    add_if_room(out, map, "{q} quit");
}

static void give_up_rows(area *rest, int rows) {
    rest->top += rows;
    rest->height -= rows;
}

/* The words give way to the rows, and the blank row under them goes first. */
static void draw_intro(const sheet *s, area *rest, const palette *p) {
    area where = {rest->top, rest->left + 2, 0, rest->width - 3};
    int wanted = canvas_count_rows(buffer_text(&s->intro), where.width);
    int room = MAX(rest->height - MIN(s->rows.count, FEWEST_ROWS), 0);
    where.height = MIN(wanted, room);
    canvas_wrapped(where, 0, ALIGN_LEFT, p->plain, buffer_text(&s->intro));
    give_up_rows(rest, where.height + (wanted && wanted + FEWEST_ROWS < room));
}

void frame_draw(club *c, const palette *p, const char *notice) {
    const club_page *page = club_page_at(c->page);
    sheet *s = &c->sheet;
    if (page->fills_window) {
        page->draw(c, (area){0, 0, LINES, COLS}, p);
        return;
    }
    list_settle(&s->rows);
    buffer keys = {0};
    add_keys(c, &keys);
    area rest =
        panel_draw(p, (extent){CLUB_HEIGHT, CLUB_WIDTH}, has_tabs(c) ? "" : buffer_text(&s->title),
                   *notice ? notice : sheet_selected(s)->remark, buffer_text(&keys));
    buffer_free(&keys);
    if (has_tabs(c))
        draw_tabs(c, p);
    draw_intro(s, &rest, p);
    if (page->draw)
        give_up_rows(&rest, page->draw(c, rest, p));
    list_wrap(&s->rows, rest.width);
    if (rest.height > 0)
        list_draw(&s->rows, rest, p);
}
