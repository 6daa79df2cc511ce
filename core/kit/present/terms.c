#include "kit/present/terms.h"

#include "kit/base/days.h"
#include "kit/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { SHORTEST_CLOCK_MS = 100 };

static bool is_decimal(const char *text) {
    size_t whole = strspn(text, "0123456789");
    size_t part = text[whole] == '.' ? strspn(text + whole + 1, "0123456789") : 0;
    return whole + part && !text[whole + (part ? part + 1 : 0)];
}

/* Takes "3", "0.5", ".5" and "1/2". Returns -1 for anything else, or for more than `most`. */
static int64_t parse_amount(const char *text, double most, double milliseconds_each) {
    char above[32], number[40];
    size_t length = strcspn(text, "/");
    PRINT(above, "%.*s", (int)length, text);
    uint64_t below = 1;
    if (!is_decimal(above) || (text[length] && !parse_number(text + length + 1, &below)) || !below)
        return -1;
    const char *digits = above + strspn(above, "0"); /* as JSON spells numbers */
    PRINT(number, "%s%s", *digits >= '1' ? "" : "0", digits);
    double amount = parse_decimal(number) / (double)below;
    return amount <= most ? llround(amount * milliseconds_each) : -1;
}

int64_t terms_parse_minutes(const char *text) {
    int64_t milliseconds = parse_amount(text, MOST_MINUTES, 60000);
    return milliseconds >= SHORTEST_CLOCK_MS ? milliseconds : 0;
}

static int take_clock(parlor_terms *terms, const char *value, parlor_error *error) {
    char minutes[32];
    size_t length = strcspn(value, "+");
    PRINT(minutes, "%.*s", (int)length, value);
    int64_t clock = terms_parse_minutes(minutes);
    int64_t added =
        value[length] ? parse_amount(value + length + 1, MOST_INCREMENT_SECONDS, 1000) : 0;
    if (!clock || added < 0)
        return INVALID(error,
                       "clock must be MINUTES+SECONDS, such as 3+2 or 0.5+0, with some time and at "
                       "most %d of each; not '%.40s'",
                       MOST_MINUTES, value);
    terms->clock = clock;
    terms->increment = added;
    return 0;
}

int terms_take(parlor_terms *terms, const char *name, const char *value, int today,
               parlor_error *error) {
    uint64_t days;
    if (str_equal(name, "clock"))
        return take_clock(terms, value, error);
    if (str_equal(name, "days")) {
        if (!parse_number(value, &days) || !days || days > MOST_DAYS)
            return INVALID(error, "days must be from 1 to %d, not '%.40s'", MOST_DAYS, value);
        terms->days = (int)days;
        return 0;
    }
    if (!choice_has("on|off", value))
        return INVALID(error, "%s must be on or off, not '%.40s'", name, value);
    bool on = choice_has("on", value);
    if (str_equal(name, "daily"))
        terms->daily = on ? today : 0;
    else
        *(str_equal(name, "rated") ? &terms->rated : &terms->unlisted) = on;
    return 0;
}

/* Whatever the locale, and exact enough to be read back to the millisecond. */
static void add_amount(buffer *out, int64_t milliseconds, int64_t milliseconds_each) {
    char part[16];
    int64_t millionths = milliseconds % milliseconds_each * 1000000 / milliseconds_each;
    PRINT(part, ".%06" PRId64, millionths);
    int length = millionths ? (int)strlen(part) : 0;
    while (length && part[length - 1] == '0')
        length--;
    buffer_print(out, "%" PRId64 "%.*s", milliseconds / milliseconds_each, length, part);
}

static void add_clock(buffer *out, const parlor_terms *terms) {
    add_amount(out, terms->clock, 60000);
    buffer_add(out, "+");
    add_amount(out, terms->increment, 1000);
}

json_t *terms_as_json(const parlor_terms *terms) {
    if (terms_equal(terms, &(parlor_terms){0}))
        return NULL;
    buffer clock = {0};
    char day[DAY_TEXT];
    add_clock(&clock, terms);
    day_write(terms->daily, day);
    json_t *object = json_pack(
        "{ss* so* so* so* ss* ss*}", "clock", terms->clock ? buffer_text(&clock) : NULL, "days",
        terms->days ? json_integer(terms->days) : NULL, "rated", terms->rated ? json_true() : NULL,
        "private", terms->unlisted ? json_true() : NULL, "daily", terms->daily ? day : NULL, "race",
        *terms->race ? terms->race : NULL);
    buffer_free(&clock);
    return object;
}

void terms_from_json(const json_t *object, parlor_terms *terms) {
    const char *race = json_text_at(object, "race");
    int64_t days = json_number_at(object, "days");
    *terms = (parlor_terms){.days = (int)CLAMP(days, 0, MOST_DAYS),
                            .daily = day_parse(json_text_at(object, "daily")),
                            .rated = json_flag_at(object, "rated"),
                            .unlisted = json_flag_at(object, "private")};
    PRINT(terms->race, "%.*s", (int)strspn(race, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"), race);
    parlor_error unused;
    if (json_object_get(object, "clock"))
        take_clock(terms, json_text_at(object, "clock"), &unused);
}

bool terms_equal(const parlor_terms *a, const parlor_terms *b) {
    return a->clock == b->clock && a->increment == b->increment && a->days == b->days &&
           a->daily == b->daily && a->rated == b->rated && a->unlisted == b->unlisted &&
           str_equal(a->race, b->race);
}

void terms_describe(buffer *out, const parlor_terms *terms) {
    buffer words = {0};
    char day[DAY_TEXT];
    day_write(terms->daily, day);
    if (*terms->race)
        buffer_print(&words, "race %s", terms->race);
    else if (terms->daily)
        buffer_print(&words, "daily game of %s", day);
    else if (terms->days)
        buffer_print(&words, "%d day%s a move", terms->days, terms->days > 1 ? "s" : "");
    else if (terms->clock)
        add_clock(&words, terms);
    if (terms->rated)
        buffer_join(&words, ", ", "rated");
    if (terms->unlisted)
        buffer_join(&words, ", ", "private");
    buffer_add(out, buffer_text(&words));
    buffer_free(&words);
}

void clock_write(int64_t milliseconds, char text[CLOCK_TEXT]) {
    int64_t left = CLAMP(milliseconds, 0, (int64_t)MOST_DAYS * DAY_MS);
    int seconds = (int)(left / 1000), minutes = seconds / 60, hours = minutes / 60;
    if (hours >= 24)
        print_into(text, CLOCK_TEXT, "%d d %d h", hours / 24, hours % 24);
    else if (hours)
        print_into(text, CLOCK_TEXT, "%d:%02d:%02d", hours, minutes % 60, seconds % 60);
    else if (seconds >= 10)
        print_into(text, CLOCK_TEXT, "%d:%02d", minutes, seconds % 60);
    else
        print_into(text, CLOCK_TEXT, "0:%02d.%d", seconds, (int)(left % 1000 / 100));
}

void clocks_describe(buffer *out, const parlor_table *table) {
    int seats = table->game && terms_have_clocks(table->terms) ? table->game->game->seats : 0;
    for (int seat = 0; seat < seats; seat++) {
        char left[CLOCK_TEXT];
        clock_write(table->clock_left(table, seat), left);
        if (seats == 1)
            buffer_print(out, "%s left", left);
        else
            buffer_print(out, "%s%s %s", seat ? ", " : "", table->seats[seat].name, left);
    }
}

name_mark mark_at_table(const parlor_table *t, int seat) {
    return t->bots[seat] ? MARK_BOT : t->guests[seat] ? MARK_GUEST : MARK_NONE;
}

name_mark mark_of_entry(const json_t *entry) {
    return json_flag_at(entry, "bot")     ? MARK_BOT
           : json_flag_at(entry, "guest") ? MARK_GUEST
                                          : MARK_NONE;
}

name_mark mark_in_game(const json_t *game, size_t seat) {
    return json_is_true(json_array_get(json_object_get(game, "bots"), seat))     ? MARK_BOT
           : json_is_true(json_array_get(json_object_get(game, "guests"), seat)) ? MARK_GUEST
                                                                                 : MARK_NONE;
}

void name_add_marked(buffer *out, const char *name, name_mark mark) {
    const char *word = mark == MARK_BOT ? "bot" : NAMELESS_GUEST;
    text_add_safely(out, name, false);
    if (mark != MARK_NONE && !str_equal(name, word))
        buffer_print(out, " (%s)", word);
}

json_t *seats_as_json(const bool flags[PARLOR_MAX_SEATS], int seats) {
    json_t *list = json_array();
    for (int seat = 0; seat < seats; seat++)
        json_array_append_new(list, json_boolean(flags[seat]));
    return list;
}

void bots_put(json_t *game, const bool bots[PARLOR_MAX_SEATS], int seats) {
    if (bots[0] || bots[1])
        json_put(game, "bots", seats_as_json(bots, seats));
}
