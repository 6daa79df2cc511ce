#include "painter.h"

#include "abilities.h"
#include "draw/scene.h"
#include "terminal/clipboard.h"

enum { COUNTDOWN_MS = 500, PROGRESS_REFRESH_MS = 1000 };

static layout draw_scene(const painter *p, controls *c, const menu_facts *facts) {
    int seat = c->host->seat(c->client);
    bool is_bots = seat >= 0 && c->table && c->table->bots[seat];
    return scene_draw(&(scene){.display = p->display,
                               .palette = c->palette,
                               .keys = &c->keys,
                               .table = c->table,
                               .abilities = facts->abilities,
                               .seat = is_bots ? -1 : seat,
                               .bot_seat = is_bots ? seat : -1,
                               .user = facts->user,
                               .addresses = buffer_text(&p->addresses),
                               .invitation = &p->invitation,
                               .warnings = c->warnings,
                               .refusal = *c->refusal ? c->refusal : c->tidings.remark,
                               .sleeping = c->sleeping,
                               .question = c->question,
                               .hint = c->coach.hint,
                               .review = coach_review_at(&c->coach, c->table),
                               .club = &c->club.replies,
                               .ticker = &c->club.ticker,
                               .motion = &c->motion,
                               .tidings = &c->tidings,
                               .cursor = c->cursor,
                               .moved = p->moved});
}

static bool counts_down(const parlor_table *table) {
    for (int i = 0; table && i < PARLOR_MAX_SEATS; i++)
        if (table->seats[i].presence == PARLOR_AWAY && !table->terms->days &&
            table->hold_left(table, i) > 0)
            return true;
    return false;
}

/* The note tells of a link that is down, and of waiting. A race's room shows it itself. */
static const char *club_notice(const controls *c) {
    if (*c->refusal)
        return c->refusal;
    bool in_room = c->club.page == CLUB_RACE &&
                   str_equal(json_text_at(c->club.replies.said[SAID_RACE], "state"), "open");
    return *c->warnings || in_room ? c->warnings : c->table->note;
}

/* Whatever else changes by itself sets the ticker as it is drawn. */
static void advance_time(controls *c, ticker *times) {
    times->sleep = 0;
    if (c->motion.running && motion_advance(&c->motion, times->now))
        ticker_wake_in(times, MOTION_FRAME_MS);
    else if (counts_down(c->table))
        ticker_wake_in(times, COUNTDOWN_MS);
    else if (menu_awaits_reviews(&c->menu))
        ticker_wake_in(times, PROGRESS_REFRESH_MS);
}

static void offer_copied(const painter *p, controls *c) {
    if (!*c->menu.copied)
        return;
    clipboard_offer(&p->display->spool, c->menu.copied);
    PRINT(c->refusal, "Offered to the clipboard: %s", c->menu.copied);
    c->menu.copied[0] = '\0';
}

int64_t painter_draw(painter *p, controls *c) {
    menu_facts facts = controls_facts(c);
    bool in_menu = c->menu.page != PAGE_NONE;
    ticker *times = &controls_brief_club(c)->ticker;
    advance_time(c, times);
    if (c->club.open && c->menu.page == PAGE_HELP)
        facts.abilities = IN_CLUB;
    display_want_mouse(p->display, in_menu || c->club.open || c->review_page.open ||
                                       facts.abilities & CAN_CHOOSE);
    offer_copied(p, c);
    erase();
    if (in_menu)
        menu_draw(&c->menu, &facts, c->palette, times, c->refusal);
    else if (controls_show_club(c))
        club_draw(&c->club, c->palette, club_notice(c));
    else if (c->review_page.open && !c->question)
        review_page_draw(&c->review_page, c->coach.review, c->palette, times,
                         table_is_recorded(c->table));
    else
        c->layout = draw_scene(p, c, &facts);
    display_send_frame(p->display);
    p->moved = false;
    return times->sleep;
}
