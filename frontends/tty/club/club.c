#include "club/club.h"

#include "club/frame.h"
#include "terminal/keys.h"

#include "kit/base/text.h"

enum { POLL_MS = 2000 };

static bool has_table(const club *c) {
    return c->seat >= 0 || (c->facts.table && c->facts.table->game);
}

static void ask(club *c) {
    if (club_page_at(c->page)->ask)
        club_page_at(c->page)->ask(c);
}

void club_refresh(club *c) {
    if (c->open)
        ask(c);
}

void club_open(club *c, club_page_id page) {
    if (page == CLUB_BOARD) {
        c->open = false;
        return;
    }
    if (page != CLUB_SAME && !c->open) { /* from a board, a page is opened afresh */
        c->selected[page] = c->sheet.rows.selected = 0;
        c->chosen[0] = '\0';
    }
    if (page == CLUB_SAME)
        page = c->page ? c->page : CLUB_LOBBY;
    if (page != c->page) {
        c->selected[c->page] = c->sheet.rows.selected;
        c->sheet.rows.selected = page == CLUB_LOBBY ? 0 : c->selected[page];
        c->sheet.rows.first = 0;
        c->behind = page == CLUB_LINK || page == CLUB_RECOVERY ? CLUB_ACCOUNT : CLUB_LOBBY;
        c->chosen[0] = '\0';
    }
    if (page != CLUB_RECOVERY)
        club_replies_forget(&c->replies, SAID_RECOVERY);
    c->prompt = (prompt){0};
    c->open = true;
    c->page = page;
    c->polled = c->ticker.now;
    ask(c);
}

void club_free(club *c) {
    club_replies_free(&c->replies);
    sheet_free(&c->sheet);
    game_form_free(&c->play);
    game_form_free(&c->race);
    game_form_free(&c->leaders);
    buffer_free(&c->command);
    buffer_free(&c->questions);
    buffer_free(&c->copied);
}

static void build(club *c) {
    sheet *s = &c->sheet;
    sheet_clear(s);
    club_page_at(c->page)->build(c, s);
    if (*c->chosen && !str_equal(sheet_selected(s)->command, c->chosen))
        for (int i = s->rows.count - 1; i >= 0; i--)
            if (str_equal(s->deeds[i].command, c->chosen))
                s->rows.selected = i;
}

static void note_choice(club *c) {
    PRINT(c->chosen, "%s", sheet_selected(&c->sheet)->command);
}

static void open_profile(club *c, const char *name) {
    club_page_id from = c->page == CLUB_PROFILE ? c->behind : c->page;
    PRINT(c->player, "%s", name);
    club_replies_forget(&c->replies, SAID_PLAYER);
    club_open(c, CLUB_PROFILE);
    c->sheet.rows.selected = 0;
    c->chosen[0] = '\0';
    c->behind = from;
}

static void open_tab(club *c, club_page_id tab) {
    c->days_back = 0;
    if (tab == CLUB_PROFILE)
        open_profile(c, "");
    else
        club_open(c, tab);
    c->behind = CLUB_LOBBY;
}

static void adjust(club *c, const deed *d, int step) {
    const list *rows = &c->sheet.rows;
    if (d->form)
        game_form_adjust(d->form, rows->items[rows->selected].index, step);
    else if (d->number)
        *d->number = CLAMP(*d->number - step, 0, d->most);
    ask(c);
}

static void carry_out(club *c, const deed *d) {
    if (d->query)
        prompt_open(&c->prompt, d);
    else if (d->copied)
        text_add_safely(&c->copied, d->copied, true);
    else if (*d->command)
        buffer_add(&c->command, d->command);
    else if (*d->player)
        open_profile(c, d->player);
    if (d->page)
        club_open(c, d->page);
}

/* In a row with both, the name is on the left and the score on the right. */
static bool clicks_name(const club *c, int key) {
    area rows = c->sheet.rows.shown;
    return key_is_click(key) && *sheet_selected(&c->sheet)->player &&
           click_column(key) < rows.left + rows.width / 2;
}

static void press_on_rows(club *c, int key) {
    list_outcome outcome = list_press(&c->sheet.rows, key);
    const deed *d = sheet_selected(&c->sheet);
    note_choice(c);
    if ((key == 'p' && *d->player) || (outcome == LIST_CHOSEN && clicks_name(c, key)))
        open_profile(c, d->player);
    else if (key == 'r' && *d->chased)
        buffer_print(&c->command, "chase %s", d->chased);
    else if (key == 'v' && *d->watched)
        buffer_print(&c->command, "watch %s", d->watched);
    else if (outcome == LIST_CHOSEN)
        carry_out(c, d);
    else if (outcome != LIST_NOTHING)
        adjust(c, d, outcome == LIST_PREVIOUS ? -1 : 1);
}

static void go_back(club *c) {
    bool nested = c->behind != CLUB_LOBBY && c->behind != CLUB_SAME;
    if (!nested && has_table(c))
        c->open = false;
    else if (c->page != CLUB_LOBBY)
        club_open(c, nested ? c->behind : CLUB_LOBBY);
}

void club_press(club *c, int key) {
    const club_page *page = club_page_at(c->page);
    build(c);
    club_page_id tab = frame_tab_for(c, key);
    if (page->press && page->press(c, key))
        return;
    if (tab)
        open_tab(c, tab);
    else if (key == PRESS_ESCAPE)
        go_back(c);
    else
        press_on_rows(c, key);
}

static bool polls(const club *c) {
    return club_page_at(c->page)->poll && !c->prompt.query && club_is_here(c) &&
           !*c->facts.table->note;
}

void club_poll(club *c) {
    if (polls(c) && c->ticker.now - c->polled >= POLL_MS) {
        c->polled = c->ticker.now;
        club_page_at(c->page)->poll(c);
    }
}

void club_draw(club *c, const palette *p, const char *notice) {
    if (polls(c))
        ticker_wake_in(&c->ticker, (int64_t)(c->polled + POLL_MS) - (int64_t)c->ticker.now);
    build(c);
    if (c->prompt.query)
        prompt_draw(&c->prompt, p, notice);
    else
        frame_draw(c, p, notice);
    note_choice(c);
}
