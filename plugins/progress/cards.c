#include "cards.h"

#include "kit/base/days.h"

/* For each person. Beyond these, those from the oldest games are forgotten. */
enum { MOST_NEW = 200, MOST_MISSED = 1000 };

static const struct {
    int64_t milliseconds;
    const char *words;
} intervals[] = {{60000, "a minute"},
                 {DAY_MS, "a day"},
                 {INT64_C(3) * DAY_MS, "three days"},
                 {INT64_C(7) * DAY_MS, "a week"},
                 {INT64_C(21) * DAY_MS, "three weeks"}};

#define CARD                                                                                       \
    "SELECT card, game, options, code, source, time, number, played, stage, step, lesson"          \
    " FROM cards WHERE owner = ?1"
#define IS_READY " AND game = coalesce(?2, game) AND (due <= ?3 OR lesson IS NOT NULL)"

static card read_card(sql_row *row) {
    if (!row)
        return (card){0};
    card c = {.number = sql_integer(row, 0),
              .time = sql_integer(row, 5),
              .move = sql_integer(row, 6),
              .step = CLAMP((int)sql_integer(row, 9), -1, (int)COUNT_OF(intervals)),
              .lesson = json_loads(sql_text(row, 10), 0, NULL)};
    PRINT(c.game, "%s", sql_text(row, 1));
    PRINT(c.options, "%s", sql_text(row, 2));
    PRINT(c.code, "%s", sql_text(row, 3));
    PRINT(c.source, "%s", sql_text(row, 4));
    PRINT(c.played, "%s", sql_text(row, 7));
    PRINT(c.stage, "%s", sql_text(row, 8));
    sql_reset(row);
    return c;
}

static void forget_oldest(store *s, const char *owner, bool missed, int64_t most) {
    sql_run(&s->db,
            "DELETE FROM cards WHERE card IN (SELECT card FROM cards WHERE owner = ?1"
            " AND CAST(step >= 0 AS INT) = ?2 AND lesson IS NULL"
            " ORDER BY time DESC LIMIT ?3 OFFSET ?3)",
            "tii", owner, (int64_t)missed, most);
}

void cards_add_mistakes(store *s, const parlor_record *r, int seat, const json_t *puzzles) {
    char owner[OWNER_TEXT];
    learner_key(r->players[seat], r->hosted ? r->accounts[seat] : "", owner);
    for (size_t i = 0; i < json_array_size(puzzles); i++) {
        const json_t *p = json_array_get(puzzles, i);
        sql_run(&s->db,
                "INSERT INTO cards (owner, game, code, options, source, time, number,"
                " played, share, stage, step, due) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '', -1, 0)"
                " ON CONFLICT DO NOTHING",
                "tttttiitr", owner, r->game, json_text_at(p, "code"), r->options, r->id, r->started,
                json_number_at(p, "number"), json_text_at(p, "move"), json_real_at(p, "share"));
    }
    forget_oldest(s, owner, false, MOST_NEW);
}

card cards_add_own(store *s, const char *owner, const char *game, const char *code,
                   const char *stage) {
    sql_run(&s->db,
            "INSERT INTO cards (owner, game, code, options, source, time, number, played,"
            " share, stage, step, due) VALUES (?, ?, ?, '{}', '', ?, 0, '', 0, ?, -1, 0)"
            " ON CONFLICT DO NOTHING",
            "tttit", owner, game, code, s->date, stage);
    return read_card(
        sql_run(&s->db, CARD " AND game = ?2 AND code = ?3", "ttt", owner, game, code));
}

/* One of the coach's that has never been missed comes after all the owner's own mistakes. */
card cards_next(store *s, const char *owner, const char *game) {
    return read_card(sql_run(&s->db,
                             CARD IS_READY " ORDER BY step < 0 AND source = '', lesson IS NULL,"
                                           " step < 0, due, time DESC, share DESC LIMIT 1",
                             "tti", owner, game, s->date));
}

card cards_open_one(store *s, const char *owner) {
    return read_card(sql_run(&s->db, CARD " AND lesson IS NOT NULL", "t", owner));
}

static int64_t number_in(sql_row *row) {
    int64_t number = row ? sql_integer(row, 0) : 0;
    sql_reset(row);
    return number;
}

int64_t cards_waiting(store *s, const char *owner, const char *game) {
    return number_in(sql_run(&s->db,
                             "SELECT count(*) FROM cards WHERE owner = ?1" IS_READY
                             " AND (step >= 0 OR source != '')",
                             "tti", owner, game, s->date));
}

void cards_open(store *s, const char *owner, const card *c, const char *lesson) {
    sql_run(&s->db,
            "UPDATE cards SET lesson = CASE card WHEN ?2 THEN ?3 END"
            " WHERE owner = ?1 AND (card = ?2 OR lesson IS NOT NULL)",
            "tit", owner, c->number, lesson);
}

void cards_remove(store *s, const card *c) {
    sql_run(&s->db, "DELETE FROM cards WHERE card = ?", "i", c->number);
}

const char *cards_answer(store *s, const char *owner, const card *c, bool is_right) {
    int step = is_right ? c->step + 1 : 0;
    bool is_learnt = is_right && (c->step < 0 || step >= (int)COUNT_OF(intervals));
    sql_script(&s->db, "BEGIN IMMEDIATE");
    if (is_learnt)
        cards_remove(s, c);
    else
        sql_run(&s->db, "UPDATE cards SET step = ?, due = ?, lesson = NULL WHERE card = ?", "iii",
                (int64_t)step, s->date + intervals[step].milliseconds, c->number);
    if (is_right && c->step < 0 && !*c->source)
        sql_run(&s->db,
                "INSERT INTO learners VALUES (?, ?, 1) ON CONFLICT (owner, game)"
                " DO UPDATE SET solved = learners.solved + 1",
                "tt", owner, c->game);
    forget_oldest(s, owner, true, MOST_MISSED);
    sql_script(&s->db, "COMMIT");
    return is_learnt ? NULL : intervals[step].words;
}

int64_t cards_solved(store *s, const char *owner, const char *game) {
    return number_in(sql_run(&s->db, "SELECT solved FROM learners WHERE owner = ? AND game = ?",
                             "tt", owner, game));
}
