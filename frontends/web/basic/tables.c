#include "basic/tables.h"

#include "basic/form.h"
#include "basic/html.h"
#include "kit/present/listing.h"

#include <parlor/service.h>
#include <string.h>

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
        form_add_button(out, command, "Join");
    PRINT(command, "watch %s", table);
    if (p->watching)
        HTML(out, "<a href=\"/basic/watch/$\">Watch</a>\n", table);
    else
        form_add_button(out, command, "Watch");
    buffer_add(out, "</li>\n");
}

static void add_offer(buffer *out, const basic_page *p, const char *words, const char *ticket) {
    if (!*ticket)
        return;
    form_open(out, p);
    HTML(out, "<p>$\n<input type=\"submit\" name=\"do rejoin $\" value=\"Continue\"></p></form>\n",
         words, ticket);
}

void tables_add_list(buffer *out, const basic_page *p) {
    json_t *tables = json_object_get(p->listing, "tables");
    add_offer(out, p, "You left a game unfinished.", p->ticket);
    add_offer(out, p, "An earlier game waits for you.", p->earlier_ticket);
    buffer_add(out, "<h2>Tables</h2>\n");
    if (json_array_size(tables)) {
        if (!p->watching)
            form_open(out, p);
        buffer_add(out, "<ul>\n");
        for (size_t i = 0; i < json_array_size(tables); i++)
            add_listed_table(out, p, json_array_get(tables, i));
        buffer_add(out, p->watching ? "</ul>\n" : "</ul></form>\n");
    } else {
        buffer_add(out, "<p>No table is open.</p>\n");
    }
    HTML(out, "<p><a href=\"$\">Reload</a></p>\n", p->watching ? "/basic/watch" : "/basic");
}

void tables_add_invitation(buffer *out, const basic_page *p) {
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
        form_open(out, p);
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
