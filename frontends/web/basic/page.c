#include "basic/page.h"

#include "basic/html.h"
#include "basic/position_field.h"
#include "kit/present/board.h"
#include "kit/present/listing.h"
#include "kit/present/own_side.h"
#include "kit/present/terms.h"

#include <inttypes.h>
#include <parlor/service.h>
#include <string.h>

enum { REFRESH_SECONDS = 3 };

static void open_form(buffer *out, const basic_page *p) {
    HTML(out,
         "<form method=\"post\" action=\"/basic\">"
         "<input type=\"hidden\" name=\"token\" value=\"$\">\n",
         p->token);
}

static void add_button(buffer *out, const char *command, const char *label) {
    HTML(out, "<input type=\"submit\" name=\"do $\" value=\"$\">\n", command, label);
}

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

static void add_cell(buffer *out, const basic_page *p, int index) {
    const parlor_view *view = p->table->view;
    const parlor_cell *cell = &view->cells[index];
    buffer_add(out, "<td align=\"center\" width=\"56\" height=\"48\">");
    if (cell->move != PARLOR_NO_MOVE && has_the_turn(p)) {
        char command[PARLOR_WORD];
        char name[PARLOR_WORD];
        PRINT(command, "cell %d", index);
        cell_name(index, view->columns, name);
        add_button(out, command, *cell->label ? cell->label : name);
    } else {
        HTML(out, cell->winning ? "<strong>[$]</strong>" : "<b>$</b>",
             *cell->label ? cell->label : ".");
    }
    buffer_add(out, "</td>");
}

static void add_board(buffer *out, const basic_page *p) {
    static const char *const directions[][2] = {
        {"left", "Left"}, {"right", "Right"}, {"up", "Up"}, {"down", "Down"}};
    const parlor_view *view = p->table->view;
    buffer_add(out, "<table border=\"1\" cellspacing=\"0\" cellpadding=\"4\">\n");
    for (int row = 0; row < view->rows; row++) {
        buffer_add(out, "<tr>");
        for (int column = 0; column < view->columns; column++)
            add_cell(out, p, row * view->columns + column);
        buffer_add(out, "</tr>\n");
    }
    buffer_add(out, "</table>\n<p>");
    for (size_t i = 0; i < COUNT_OF(directions); i++)
        if (view->directions[i] != PARLOR_NO_MOVE && has_the_turn(p))
            add_button(out, directions[i][0], directions[i][1]);
    buffer_add(out, "</p>\n");
}

static void add_seats(buffer *out, const basic_page *p) {
    const parlor_table *t = p->table;
    const parlor_game *game = t->game->game;
    for (int i = 0; i < game->seats; i++) {
        buffer name = {0};
        name_add_marked(&name, t->seats[i].name, t->guests[i] && i != p->seat);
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
            add_button(out, actions[i].command, actions[i].label);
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
        open_form(out, p);
    if (t->game) {
        add_standing(out, p);
        add_board(out, p);
    }
    if (!p->watching) {
        add_actions(out, p);
        position_field_add_code(out, t);
        buffer_add(out, "</form>\n");
    }
    HTML(out, "<p>$</p>\n<p>$</p>\n", p->story, t->game ? t->game->game->rules : "");
}

static bool has_free_seat(const json_t *entry) {
    return str_equal(json_text_at(entry, "status"), "waiting");
}

static void add_listed_table(buffer *out, const basic_page *p, json_t *entry) {
    const char *table = json_text_at(entry, "table");
    buffer text = {0};
    listing_add_table(&text, entry);
    HTML(out, "<li>$\n", buffer_text(&text));
    buffer_free(&text);
    char command[64];
    PRINT(command, "join %s", table);
    if (has_free_seat(entry) && p->watching)
        HTML(out, "<a href=\"/basic/join/$\">Join</a>\n", table);
    else if (has_free_seat(entry))
        add_button(out, command, "Join");
    PRINT(command, "watch %s", table);
    if (p->watching)
        HTML(out, "<a href=\"/basic/watch/$\">Watch</a>\n", table);
    else
        add_button(out, command, "Watch");
    buffer_add(out, "</li>\n");
}

static void add_offer(buffer *out, const basic_page *p, const char *words, const char *ticket) {
    if (!*ticket)
        return;
    open_form(out, p);
    HTML(out, "<p>$\n<input type=\"submit\" name=\"do rejoin $\" value=\"Continue\"></p></form>\n",
         words, ticket);
}

static void add_lobby(buffer *out, const basic_page *p) {
    json_t *tables = json_object_get(p->listing, "tables");
    add_offer(out, p, "You left a game unfinished.", p->ticket);
    add_offer(out, p, "An earlier game waits for you.", p->earlier_ticket);
    buffer_add(out, "<h2>Tables</h2>\n");
    if (json_array_size(tables)) {
        if (!p->watching)
            open_form(out, p);
        buffer_add(out, "<ul>\n");
        for (size_t i = 0; i < json_array_size(tables); i++)
            add_listed_table(out, p, json_array_get(tables, i));
        buffer_add(out, p->watching ? "</ul>\n" : "</ul></form>\n");
    } else {
        buffer_add(out, "<p>No table is open.</p>\n");
    }
    HTML(out, "<p><a href=\"$\">Reload</a></p>\n", p->watching ? "/basic/watch" : "/basic");
}

static void add_invitation(buffer *out, const basic_page *p) {
    const json_t *tables = json_object_get(p->listing, "tables"), *entry = NULL;
    for (size_t i = 0; i < json_array_size(tables); i++)
        if (strcasecmp(json_text_at(json_array_get(tables, i), "table"), p->invitation) == 0)
            entry = json_array_get(tables, i);
    if (!entry && json_number_at(p->listing, "total") <= (int64_t)json_array_size(tables)) {
        buffer_add(out,
                   "<p>The table of this invitation has closed. Ask for a new one. A race can be "
                   "entered only on the full page or from a terminal.</p>\n");
    } else if (entry && !has_free_seat(entry)) {
        HTML(out, "<p>The seat has been taken. <a href=\"/basic/watch/$\">Watch</a></p>\n",
             p->invitation);
    } else {
        bool busy = p->seat >= 0 && (!p->table->game || p->table->standing.turn >= 0);
        open_form(out, p);
        HTML(out,
             "<p>You are invited to table $.$</p>\n"
             "<p><input type=\"hidden\" name=\"invitation\" value=\"$\">"
             "<input type=\"hidden\" name=\"do\" value=\"name\">\n"
             "<label>Your name <input type=\"text\" name=\"do\" value=\"$\"></label>\n"
             "<input type=\"submit\" value=\"Take the seat\"></p></form>\n",
             p->invitation, busy ? " Taking the seat leaves the game that you are in." : "",
             p->invitation, p->named ? p->name : "");
    }
    HTML(out, "<p><a href=\"/basic\">$</a></p>\n", p->table ? "Back to your table" : "The lobby");
}

static const char *present_choice(const parlor_table *t, const char *game, const json_t *option) {
    for (size_t i = 0; t && t->game && str_equal(t->game->name, game) && i < t->option_count; i++)
        if (str_equal(t->options[i].name, json_text_at(option, "name")))
            return t->options[i].value;
    return json_text_at(option, "default");
}

static void add_option(buffer *out, const json_t *option, const char *chosen) {
    const char *name = json_text_at(option, "name");
    const json_t *choices = json_object_get(option, "choices");
    HTML(out, "<label>$ <select name=\"$\">", name, name);
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const char *choice = json_string_value(json_array_get(choices, i));
        HTML(out, str_equal(choice, chosen) ? "<option selected>$</option>" : "<option>$</option>",
             choice);
    }
    buffer_add(out, "</select></label>\n");
}

static void add_game_form(buffer *out, const basic_page *p, const json_t *game, bool placed) {
    const char *name = json_text_at(game, "game");
    const json_t *options = json_object_get(game, "options");
    open_form(out, p);
    HTML(out, "<p><input type=\"hidden\" name=\"do\" value=\"new $\">\n", name);
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        if (!placed || !position_field_decides(game, json_text_at(option, "name")))
            add_option(out, option, present_choice(p->table, name, option));
    }
    if (placed)
        position_field_add(out, p, game);
    HTML(out, "<input type=\"submit\" name=\"do \" value=\"Play $$\"></p></form>\n",
         json_text_at(game, "title"), placed ? " from this position" : "");
}

static void add_choices(buffer *out, const basic_page *p) {
    if (p->allowed & (PARLOR_MAY_RESTART | PARLOR_MAY_SIT)) {
        buffer_add(out, "<h2>Start a game</h2>\n");
        for (size_t i = 0; i < json_array_size(p->games); i++)
            add_game_form(out, p, json_array_get(p->games, i), false);
        for (size_t i = 0; i < json_array_size(p->games); i++)
            if (json_object_get(json_array_get(p->games, i), "position"))
                add_game_form(out, p, json_array_get(p->games, i), true);
    }
    if (p->allowed & PARLOR_MAY_RENAME) {
        open_form(out, p);
        HTML(out,
             "<p><input type=\"hidden\" name=\"do\" value=\"name\">\n"
             "<label>Your name <input type=\"text\" name=\"do\" value=\"$\"></label>\n"
             "<input type=\"submit\" value=\"Rename\">$</p></form>\n",
             p->name,
             str_equal(own_name(p->table, p->seat, p->name), p->name)
                 ? ""
                 : " It counts from your next game.");
    }
}

static void add_question(buffer *out, const basic_page *p) {
    open_form(out, p);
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
        add_invitation(out, page);
    else if (t)
        add_table(out, page);
    else
        add_lobby(out, page);
    if (!page->question && !*page->invitation && !page->watching && !awaits_others(page))
        add_choices(out, page);
    HTML(out, "<hr><p><a href=\"$\">The full page</a></p>\n</div></body></html>\n",
         page->watching ? "/watch" : "/");
}
