#include "basic/page.h"

#include "basic/choices.h"
#include "basic/form.h"
#include "basic/grid.h"
#include "basic/html.h"
#include "basic/position_field.h"
#include "basic/tables.h"
#include "kit/present/board.h"
#include "kit/present/listing.h"
#include "kit/present/own_side.h"
#include "kit/present/terms.h"

#include <inttypes.h>
#include <parlor/service.h>
#include <string.h>

enum { REFRESH_SECONDS = 3 };

static bool has_the_turn(const basic_page *p) {
    int turn = p->table->standing.turn;
    return (p->allowed & PARLOR_MAY_MOVE) && p->table->game && turn >= 0 &&
           (turn == p->seat || p->table->seats[turn].presence == PARLOR_SHARED);
}

/* Reloading would wipe what a person is typing, so it is kept for when only others can act. */
static bool awaits_others(const basic_page *p) {
    const parlor_table *t = p->table;
    if (!t || p->question || *p->invitation || has_the_turn(p))
        return false;
    if (t->timeline && !t->timeline->live)
        return !t->timeline->paused && t->timeline->position + 1 < t->timeline->length;
    return !t->game || p->seat < 0 || t->standing.turn >= 0 || t->seats[p->seat].wants_rematch;
}

static void add_seats(buffer *out, const basic_page *p) {
    const parlor_table *t = p->table;
    const parlor_game *game = t->game->game;
    for (int i = 0; i < game->seats; i++) {
        buffer name = {0};
        name_add_marked(&name, t->seats[i].name, i == p->seat ? MARK_NONE : mark_at_table(t, i));
        if (game->seats == 1)
            HTML(out, p->seat < 0 ? "Played by $.\n" : "You are playing as $.\n",
                 buffer_text(&name));
        else
            HTML(out, "$ is $$.\n", game->seat_names[i], buffer_text(&name),
                 i == own_side(t, p->seat)                 ? " (you)"
                 : t->seats[i].presence == PARLOR_COMPUTER ? " (the computer)"
                                                           : "");
        buffer_free(&name);
    }
    buffer absences = {0};
    listing_add_seats(&absences, t);
    HTML(out, "$\n", buffer_text(&absences));
    buffer_free(&absences);
}

static void add_terms(buffer *out, const parlor_table *t) {
    buffer terms = {0}, clocks = {0};
    terms_describe(&terms, t->terms);
    if (t->game)
        clocks_describe(&clocks, t);
    if (terms.length)
        HTML(out, "<p>Terms: $.</p>\n", buffer_text(&terms));
    if (clocks.length)
        HTML(out, "<p>Time: $.</p>\n", buffer_text(&clocks));
    buffer_free(&terms);
    buffer_free(&clocks);
}

static void add_standing(buffer *out, const basic_page *p) {
    const parlor_table *t = p->table;
    parlor_counter counters[MOST_COUNTERS];
    size_t count = table_counters(t, counters);
    buffer_add(out, "<p>");
    add_seats(out, p);
    for (size_t i = 0; i < count; i++) {
        HTML(out, "$: ", counters[i].name);
        buffer_print(out, "%" PRId64 ".\n", counters[i].value);
    }
    HTML(out, "$</p>\n<p><b>$</b> $</p>\n", t->practice ? "Practice." : "", t->view->status,
         t->note);
    verdict v = own_verdict(t, p->seat);
    if (*v.banner && !str_equal(v.banner, t->view->status))
        HTML(out, "<p><strong>$</strong></p>\n", v.banner);
}

static void add_actions(buffer *out, const basic_page *p) {
    static const struct {
        uint32_t right;
        const char *command, *label;
    } actions[] = {
        {PARLOR_MAY_UNDO, "undo", "Undo"},        {PARLOR_MAY_RESTART, "new", "New game"},
        {PARLOR_MAY_SEEK, "seek start", "Start"}, {PARLOR_MAY_SEEK, "seek -1", "Back"},
        {PARLOR_MAY_SEEK, "seek +1", "Forward"},  {PARLOR_MAY_SEEK, "seek end", "End"},
        {PARLOR_MAY_RESIGN, "resign", "Resign"},  {PARLOR_MAY_LEAVE, "leave", "Leave"}};
    buffer_add(out, "<p>");
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        if ((p->allowed & actions[i].right) &&
            (p->table->game || actions[i].right == PARLOR_MAY_LEAVE))
            form_add_button(out, actions[i].command, actions[i].label);
    buffer_add(out, "<a href=\"/basic\">Reload</a></p>\n");
}

static void add_table(buffer *out, const basic_page *p) {
    const parlor_table *t = p->table;
    if (t->hosted)
        HTML(out, "<p>Table $.</p>\n", t->name);
    if (t->hosted && !t->game)
        HTML(out,
             p->seat < 0 ? "<p>Waiting for an opponent.</p>\n"
                         : "<p>Waiting for an opponent. Send a friend <a href=\"/join/$\">this "
                           "invitation</a>.</p>\n",
             t->name);
    add_terms(out, t);
    if (p->watching)
        buffer_add(out, "<p>You are watching. <a href=\"\">Reload</a></p>\n");
    else
        form_open(out, p);
    if (t->game) {
        add_standing(out, p);
        grid_add(out, p->table, has_the_turn(p));
    }
    if (!p->watching) {
        add_actions(out, p);
        position_field_add_code(out, t);
        buffer_add(out, "</form>\n");
    }
    HTML(out, "<p>$</p>\n<p>$</p>\n", p->story, t->game ? t->game->game->rules : "");
}

static void add_question(buffer *out, const basic_page *p) {
    form_open(out, p);
    HTML(out,
         "<p><strong>$</strong></p>\n<p><input type=\"hidden\" name=\"do\" value=\"$\">\n"
         "<input type=\"submit\" value=\"Yes\">\n"
         "<a href=\"/basic\">No, back to the game</a></p></form>\n",
         p->question, p->questioned);
}

void basic_page_add(buffer *out, const basic_page *page) {
    const parlor_table *t = page->table;
    const char *title = *page->invitation ? "Invitation"
                        : t && t->game    ? t->game->game->title
                                          : "Lobby";
    HTML(out,
         "<!DOCTYPE html>\n<html lang=\"en\"><head><title>$ - Parlor</title>\n"
         "<meta name=\"viewport\" content=\"width=device-width\">\n"
         "<link rel=\"icon\" href=\"/favicon.svg\">\n",
         title);
    if (awaits_others(page))
        buffer_print(out, "<meta http-equiv=\"refresh\" content=\"%d\">\n", REFRESH_SECONDS);
    HTML(out, "</head><body><div role=\"main\">\n<h1>$</h1>\n", title);
    if (*page->notice)
        HTML(out, "<p><em>$</em></p>\n", page->notice);
    if (page->question)
        add_question(out, page);
    else if (*page->invitation)
        tables_add_invitation(out, page);
    else if (t)
        add_table(out, page);
    else
        tables_add_list(out, page);
    if (!page->question && !*page->invitation && !page->watching && !awaits_others(page))
        choices_add(out, page);
    HTML(out, "<hr><p><a href=\"$\">The full page</a></p>\n</div></body></html>\n",
         page->watching ? "/watch" : "/");
}
