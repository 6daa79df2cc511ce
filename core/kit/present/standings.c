#include "kit/present/standings.h"

#include "kit/base/days.h"
#include "kit/base/text.h"
#include "kit/present/own_side.h"
#include "kit/present/picture.h"
#include "kit/present/terms.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

json_t *standings_board(const parlor_view *view, uint32_t flags, json_t *shades) {
    for (const parlor_cell *c = view->cells; c < &view->cells[view->rows * view->columns]; c++)
        if (*c->label && !json_object_get(shades, c->label))
            json_object_set_new(shades, c->label, json_integer(c->shade));
    return picture_board(view, flags);
}

static void add_heading(buffer *out, const json_t *standings) {
    const char *race = json_text_at(standings, "race");
    bool final = json_flag_at(standings, "final");
    if (str_equal(race, "daily"))
        buffer_print(out, "The daily game of %s", json_text_at(standings, "day"));
    else if (str_equal(race, "chase"))
        buffer_add(out, "Against the recorded game");
    else
        buffer_print(out, "Race %s", race);
    char left[CLOCK_TEXT];
    clock_write(json_number_at(standings, "remaining"), left);
    if (final)
        buffer_add(out, ", final:");
    else if (json_object_get(standings, "remaining"))
        buffer_print(out, ", %s to go:", left);
}

static void add_racer(buffer *out, const json_t *racer) {
    buffer name = {0};
    name_add_marked(&name, json_text_at(racer, "name"), mark_of_entry(racer));
    buffer_add(&name, json_object_get(racer, "recorded") ? " (recorded)" : "");
    buffer_add(&name, json_object_get(racer, "practice") ? " (practice)" : "");
    buffer_add(&name, json_object_get(racer, "void") ? " (void)" : "");
    buffer_print(out, "\n%3" PRId64 ". ", json_number_at(racer, "place"));
    text_add_padded(out, buffer_text(&name), 24);
    buffer_print(out, " %7" PRId64 "  %s%s", json_number_at(racer, "score"),
                 json_text_at(racer, "id"), json_flag_at(racer, "done") ? "" : "  playing");
    buffer_free(&name);
}

void standings_add_text(buffer *out, const json_t *standings) {
    buffer text = {0};
    const json_t *racers = json_object_get(standings, "racers"),
                 *own = json_object_get(standings, "you");
    add_heading(&text, standings);
    bool lists_own = !own;
    for (size_t i = 0; i < json_array_size(racers); i++) {
        add_racer(&text, json_array_get(racers, i));
        lists_own |=
            str_equal(json_text_at(json_array_get(racers, i), "id"), json_text_at(own, "id"));
    }
    if (!lists_own)
        add_racer(&text, own);
    if (!json_array_size(racers))
        buffer_add(&text, "\nNobody has played yet.");
    if (json_object_get(standings, "share"))
        buffer_print(&text, "\n%s", json_text_at(standings, "share"));
    text_add_safely(out, buffer_text(&text), true);
    buffer_free(&text);
}

int standings_read_day(char *text, int today, int *day, const char **game, parlor_error *error) {
    *day = today;
    *game = NULL;
    text_lower(text);
    for (char *word; (word = strtok_r(text, " \t", &text));) {
        if (day_parse(word) && day_parse(word) <= today)
            *day = day_parse(word);
        else if (*game || (strchr(word, '-') && *word >= '0' && *word <= '9'))
            return INVALID(error, "'%.40s' is no day up to today, as YYYY-MM-DD", word);
        else
            *game = word;
    }
    return 0;
}

char *standings_after_daily(char *text) {
    size_t length = strcspn(text, " \t");
    return !*text || (length == strlen("daily") && strncasecmp(text, "daily", length) == 0)
               ? text + length
               : NULL;
}

void standings_add_share(json_t *standings) {
    const json_t *own = json_object_get(standings, "you");
    if (!json_flag_at(own, "done") || json_object_get(own, "void"))
        return;
    buffer line = {0};
    buffer_print(&line, "Parlor daily %s, %s: ", json_text_at(standings, "game"),
                 json_text_at(standings, "day"));
    points_add(&line, json_number_at(own, "score"));
    if (json_number_at(own, "milestone"))
        buffer_print(&line, ", reached %" PRId64, json_number_at(own, "milestone"));
    if (json_number_at(standings, "total") > 1)
        buffer_print(&line, ", place %" PRId64 " of %" PRId64, json_number_at(own, "place"),
                     json_number_at(standings, "total"));
    if (json_number_at(standings, "streak") > 1)
        buffer_print(&line, ", %" PRId64 " days in a row", json_number_at(standings, "streak"));
    json_put(standings, "share", json_safe_string(buffer_text(&line)));
    buffer_free(&line);
}
