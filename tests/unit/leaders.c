/* The work that a leaderboard takes, counted in the steps of SQLite's virtual machine. */
#include "store/games/leaders.h"
#include "kit/base/days.h"
#include "support/test.h"

static const int64_t a_wednesday = 1700000000000 + DAY_MS;
static const char *const periods[] = {"today", "week"};

/* Each is by a guest of its own, and its score is also its id. */
static void add_games(store *s, int64_t lowest, int64_t highest) {
    int day = day_of(a_wednesday);
    sql_run(&s->db,
            "WITH RECURSIVE scores (best) AS"
            " (SELECT ?1 UNION ALL SELECT best + 1 FROM scores WHERE best < ?2)"
            " INSERT INTO plays SELECT best, 0, '', 'guest' || best, '2048', '{}', '', 0, ?3, ?4,"
            " 1, best, 0, 0, '', 0, 0 FROM scores",
            "iiii", lowest, highest, (int64_t)day, (int64_t)day_monday(day));
    ck_assert_int_eq(s->db.status, SQLITE_OK);
}

static int count_step(void *steps) {
    ++*(int64_t *)steps;
    return 0;
}

static int64_t steps_to_list(store *s, const char *period) {
    task t = {.date = a_wednesday,
              .given = json_pack("{ss ss ss}", "game", "2048", "options", "{}", "period", period)};
    int64_t steps = 0;
    sqlite3_progress_handler(s->db.handle, 1, count_step, &steps);
    chore_leaders.work(s, &t);
    sqlite3_progress_handler(s->db.handle, 0, NULL, NULL);
    sql_reset_all(&s->db);
    const json_t *leaders = json_object_get(t.reply, "leaders");
    ck_assert_uint_eq(json_array_size(leaders), 50);
    assert_field(json_array_get(leaders, 0), "id", "10000");
    assert_field(json_array_get(leaders, 49), "id", "9951");
    task_clear(&t);
    return steps;
}

static void do_nothing(store *s, task *t) {
}

TEST_EACH(games_below_the_board_add_no_work, periods) {
    store s = {.folder = DATA_FOLDER};
    parlor_error error;
    ck_assert_int_eq(store_do(&s, &(chore){.work = do_nothing}, &(task){0}, &error), 0);
    add_games(&s, 9901, 10000);
    int64_t among_few = steps_to_list(&s, periods[_i]);
    add_games(&s, 1, 9900);
    ck_assert_int_lt(steps_to_list(&s, periods[_i]), 2 * among_few);
    store_close(&s);
}
