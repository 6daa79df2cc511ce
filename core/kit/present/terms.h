/* The terms of a game, its clocks and its guests: as JSON, and in words. */
#ifndef KIT_TERMS_H
#define KIT_TERMS_H

#include "kit/base/json.h"

#define NAMELESS_GUEST "guest"

/* Their names in `new`. */
#define TERM_NAMES "clock|days|rated|private|daily"

enum { MOST_MINUTES = 180, MOST_INCREMENT_SECONDS = 180, MOST_DAYS = 14, CLOCK_TEXT = 24 };

/* Sets one of TERM_NAMES. `today` is what `daily` stands for. Returns 0 or PARLOR_EINVAL. */
int terms_take(parlor_terms *terms, const char *name, const char *value, int today,
               parlor_error *error);

/* Reads minutes that may be a fraction. Returns milliseconds, or 0 if they are out of range. */
int64_t terms_parse_minutes(const char *text);

/* NULL for an ordinary game. What is read may come from anyone, and be NULL. */
json_t *terms_as_json(const parlor_terms *terms);
void terms_from_json(const json_t *object, parlor_terms *terms);

bool terms_equal(const parlor_terms *a, const parlor_terms *b);

static inline bool terms_have_clocks(const parlor_terms *terms) {
    return terms->clock || terms->days;
}

static inline bool terms_need_accounts(const parlor_terms *terms) {
    return terms->days || terms->rated || terms->daily;
}

/* Whether other people play the same tiles. */
static inline bool terms_share_seed(const parlor_terms *terms) {
    return terms->daily || *terms->race;
}

/* Appends words such as "3+2, rated, private" or "daily game of 2026-03-02"; or nothing. */
void terms_describe(buffer *out, const parlor_terms *terms);

/* "2 d 23 h", "1:02:03", "2:59", and below ten seconds "0:09.4". */
void clock_write(int64_t milliseconds, char text[CLOCK_TEXT]);

/* Appends "ann 2:59, bob 3:00", or "2:59 left" in a game for one; or nothing. */
void clocks_describe(buffer *out, const parlor_table *table);

typedef enum name_mark { MARK_NONE, MARK_GUEST, MARK_BOT } name_mark;

/* From a table, from an entry's `bot` and `guest`, and from a game's `bots` and `guests`. */
name_mark mark_at_table(const parlor_table *t, int seat);
name_mark mark_of_entry(const json_t *entry);
name_mark mark_in_game(const json_t *game, size_t seat);

/* Appends a name, safe to print, and " (guest)" or " (bot)" where that tells anything. */
void name_add_marked(buffer *out, const char *name, name_mark mark);

/* The `guests` or `bots` of an event; the second is left out where there is none. */
json_t *seats_as_json(const bool flags[PARLOR_MAX_SEATS], int seats);
void bots_put(json_t *game, const bool bots[PARLOR_MAX_SEATS], int seats);

#endif
