/* A game's record as a line of `parlor history`. */
#include "protocol/record.h"

#include "kit/base/text.h"
#include "kit/present/terms.h"

#include <inttypes.h>
#include <time.h>

/* This leaves 23 of 80 columns for the players. A game and its score share a column, since the
 * games with long names have no score. */
#define ROW "%-14s %-11s %s %*s %5s %-10s  "

static int score_width(const char *game) {
    return MAX(10 - text_width(game), 0);
}

void record_add_heading(buffer *out) {
    buffer_print(out, ROW "Players", "Id", "Begun", "Game", score_width("Game"), "Score", "Moves",
                 "Result");
}

/* As in `ls -l`, there is room for the year or for the hour. */
static void write_date(char *text, size_t size, int64_t milliseconds) {
    struct tm then, now;
    if (localtime_r(&(time_t){(time_t)(milliseconds / 1000)}, &then) &&
        localtime_r(&(time_t){time(NULL)}, &now))
        strftime(text, size, then.tm_year == now.tm_year ? "%m-%d %H:%M" : "%Y-%m-%d", &then);
}

/* The players' names already tell who took which side against whom. */
static void add_unusual_options(buffer *line, catalog *plugins, const parlor_record *r) {
    parlor_error unused;
    const parlor_plugin *game = catalog_find(plugins, r->game, PARLOR_GAME, &unused);
    json_t *options = json_loads(r->options, 0, NULL), *value;
    const char *name;
    json_object_foreach (options, name, value) {
        const parlor_option *option = game ? option_find(game->options, name) : NULL;
        char text[sizeof((parlor_setting *)0)->value];
        json_option_text(value, text, sizeof text);
        bool is_seating = r->seats > 1 && (str_equal(name, "vs") || str_equal(name, "side"));
        if (!is_seating && !(option && str_equal(option->fallback, text)))
            buffer_print(line, ", %s=%s", name, text);
    }
    json_decref(options);
}

void record_add_line(buffer *out, catalog *plugins, const parlor_record *r) {
    char begun[32] = "", score[24] = "", moves[24];
    write_date(begun, sizeof begun, r->started);
    if (r->scored)
        PRINT(score, "%" PRId64, r->score);
    PRINT(moves, "%" PRIu64, r->moves);
    /* In a game for two, the result is that of the player who is named first. */
    const char *result = !*r->result ? "unfinished" : r->result;
    if (terms_share_seed(&r->terms) && r->hosted && str_equal(result, "abandoned"))
        result = "ended";
    if (r->seats > 1 && r->winner >= 0)
        result = r->winner == r->own_seat ? "won" : "lost";
    buffer line = {0};
    buffer_print(&line, ROW, r->id, begun, r->game, score_width(r->game), score, moves, result);
    for (int i = 0, seat = r->own_seat; i < r->seats; i++, seat = 1 - seat) {
        buffer_add(&line, i ? " against " : "");
        name_add_marked(&line, r->players[seat], r->bots[seat] ? MARK_BOT : MARK_NONE);
    }
    add_unusual_options(&line, plugins, r);
    buffer_print(&line, "%s%s%s%s%s%s%s", r->daily ? ", daily" : "", *r->terms.race ? ", race" : "",
                 r->terms.rated ? ", rated" : "", r->voided ? ", void" : "",
                 r->practice ? ", practice" : "",
                 r->hosted               ? ", hosted"
                 : r->joined             ? ", on a host"
                 : record_is_imported(r) ? ", imported"
                 : !r->firsthand         ? ", watched"
                                         : "",
                 r->log ? "" : ", no log");
    text_add_safely(out, buffer_text(&line), false);
    buffer_free(&line);
}
