/* The fields of a record, named once: for the columns of `games`, and for notes. */
#ifndef SCORES_FIELDS_H
#define SCORES_FIELDS_H

#include "kit/base/json.h"

#include <parlor/storage.h>
#include <sqlite3.h>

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

/* As the parameters from 1 on, or from the columns from 0 on, in the order of RECORD_COLUMNS.
 * Binding returns the next parameter's number. Nothing is copied that a pointer will do for. */
int fields_bind(sqlite3_stmt *statement, const parlor_record *r);
void fields_read(sqlite3_stmt *row, parlor_record *r);

json_t *fields_to_json(const parlor_record *r);
void fields_from_json(const json_t *object, parlor_record *r);

#endif
