/* The fields of a record, named once: for the columns of a ledger, and as JSON. */
#ifndef KIT_RECORD_FIELDS_H
#define KIT_RECORD_FIELDS_H

#include "kit/base/json.h"

#include <parlor/storage.h>

/* FIELD(column, member, kind) for each, besides `id` and `log`. */
#define RECORD_FIELDS(FIELD)                                                                       \
    FIELD(game, game, TEXT)                                                                        \
    FIELD(options, options, TEXT)                                                                  \
    FIELD(table_name, table, TEXT)                                                                 \
    FIELD(seats, seats, SMALL)                                                                     \
    FIELD(own_seat, own_seat, SMALL)                                                               \
    FIELD(player_0, players[0], TEXT)                                                              \
    FIELD(player_1, players[1], TEXT)                                                              \
    FIELD(token_0, token_hashes[0], TEXT)                                                          \
    FIELD(token_1, token_hashes[1], TEXT)                                                          \
    FIELD(account_0, accounts[0], TEXT)                                                            \
    FIELD(account_1, accounts[1], TEXT)                                                            \
    FIELD(bot_0, bots[0], FLAG)                                                                    \
    FIELD(bot_1, bots[1], FLAG)                                                                    \
    FIELD(clock, terms.clock, LARGE)                                                               \
    FIELD(increment, terms.increment, LARGE)                                                       \
    FIELD(days, terms.days, SMALL)                                                                 \
    FIELD(day, terms.daily, SMALL)                                                                 \
    FIELD(rated, terms.rated, FLAG)                                                                \
    FIELD(unlisted, terms.unlisted, FLAG)                                                          \
    FIELD(race, terms.race, TEXT)                                                                  \
    FIELD(moved_at, moved_at, LARGE)                                                               \
    FIELD(turn, turn, SMALL)                                                                       \
    FIELD(milestone, milestone, LARGE)                                                             \
    FIELD(voided, voided, FLAG)                                                                    \
    FIELD(mark, mark, LARGE)                                                                       \
    FIELD(started, started, LARGE)                                                                 \
    FIELD(updated, updated, LARGE)                                                                 \
    FIELD(seq, seq, LARGE)                                                                         \
    FIELD(result, result, TEXT)                                                                    \
    FIELD(reason, reason, TEXT)                                                                    \
    FIELD(winner, winner, SMALL)                                                                   \
    FIELD(score, score, LARGE)                                                                     \
    FIELD(moves, moves, LARGE)                                                                     \
    FIELD(scored, scored, FLAG)                                                                    \
    FIELD(begun, begun, FLAG)                                                                      \
    FIELD(practice, practice, FLAG)                                                                \
    FIELD(daily, daily, FLAG)                                                                      \
    FIELD(hosted, hosted, FLAG)                                                                    \
    FIELD(joined, joined, FLAG)                                                                    \
    FIELD(firsthand, firsthand, FLAG)                                                              \
    FIELD(continuable, continuable, FLAG)                                                          \
    FIELD(asleep, asleep, FLAG)                                                                    \
    FIELD(best, best, LARGE)                                                                       \
    FIELD(outcome_0, outcomes[0], SMALL)                                                           \
    FIELD(outcome_1, outcomes[1], SMALL)                                                           \
    FIELD(predates_ids, predates_ids, FLAG)                                                        \
    FIELD(shares_log, shares_log, FLAG)

#define AS_COLUMN(column, member, kind) ", " #column
#define RECORD_COLUMNS "log, id" RECORD_FIELDS(AS_COLUMN)

typedef struct record_field {
    const char *name;
    size_t offset, size;
    enum { FIELD_TEXT, FIELD_SMALL, FIELD_LARGE, FIELD_FLAG } kind;
} record_field;

/* In the order of RECORD_COLUMNS, less `log`. One without a name ends them. */
extern const record_field record_fields[];

const char *record_text_in(const parlor_record *r, const record_field *f);
int64_t record_number_in(const parlor_record *r, const record_field *f);

/* Takes the text or the number, as the field's kind is. */
void record_set(parlor_record *r, const record_field *f, const char *text, int64_t number);

/* For a record that has been read: anyone can edit a database, and seats are used as indexes. */
void record_keep_in_range(parlor_record *r);

/* As a JSON object. */
void record_fields_add(buffer *out, const parlor_record *r);

/* The record's `log` is the object's. */
void record_fields_from_json(const json_t *object, parlor_record *r);

#endif
