/* The solution of 2048 on 3x3. */
#include "support/games.h"

#define SOLVE "train", "2048", "--player", "exact"
#define SOLUTION DATA_FOLDER "/weights/2048-exact.weights"

static json_t *hint_on(const char *board) {
    return event_at(RUN("hint\n", "--board", board).out, 1);
}

TEST(until_it_is_trained_it_says_what_to_run_and_quick_coaches) {
    assert_refused(RUN("", "--player", "exact", "--size", "3"), 1,
                   "run: parlor train 2048 --player exact");
    assert_field(hint_on("2,0,0/0,0,0/0,4,0"), "player", "quick");
}

TEST(it_refuses_other_sizes_and_rules) {
    assert_refused(RUN("", "--player", "exact"), 2, "--size 3");
    assert_refused(RUN("", "arena", "2048", "--player", "exact", "--size", "5"), 2, "--size 3");
    assert_refused(RUN("", "--player", "exact", "--size", "3", "--rules", "twos"), 2, "classic");
}

TEST(an_interrupted_solver_leaves_nothing) {
    process *solver = START(SOLVE);
    assert_contains(stream_line(solver->io), "Solving");
    assert_contains(process_kill(solver, SIGINT).err, "nothing was saved");
    ck_assert_str_eq(SHELL("ls " DATA_FOLDER "/weights").out, "");
}

/* A sanitizer would make this take minutes. */
#if !PARLOR_SANITIZED
static const char *solve(void) {
    process *solver = START(SOLVE);
    while (
        !file_exists(SOLUTION)) /* longer than WAIT_UNTIL would, but the test's own limit holds */
        keep_waiting(now_milliseconds(), "the solution", __FILE__, __LINE__);
    outcome solved = process_finish(solver);
    assert_clean(solved);
    return solved.out;
}

static json_t *best_of(const json_t *hint) {
    return json_array_get(json_object_get(hint, "moves"), 0);
}

/* Yamashita, Kaneko and Nakayashiki published these counts in 2022, and a score of about 5,470. */
TEST(it_finds_the_published_counts_and_then_coaches_its_size) {
    assert_contains(solve(), "48713519 positions, and 31431374 boards after a slide. "
                             "Best play scores 5468.48 on average");
    assert_contains(RUN("", SOLVE).out, "already");

    json_t *games = parse_json(
        RUN("", "arena", "2048", "--size", "3", "--games", "1000", "--seed", "1", "--json").out);
    assert_field(games, "player", "exact");
    ck_assert_double_eq_tol(json_real_at(games, "mean_score"), 5468.48,
                            3 * json_real_at(games, "standard_error"));
    json_t *opening = hint_on("2,0,0/0,0,0/0,2,0");
    assert_field(opening, "goal", "256");
    ck_assert_double_eq_tol(json_real_at(best_of(opening), "chance"),
                            json_real_at(json_object_get(games, "reach"), "256"), 0.01);
    ck_assert_double_eq_tol(json_real_at(best_of(opening), "value"), 5468, 10);

    const char *late = "256,128,64/4,8,32/2,0,4";
    json_t *finishes = parse_json(
        RUN("", "arena", "2048", "--board", late, "--games", "2000", "--seed", "1", "--json").out);
    ck_assert_double_eq_tol(json_real_at(best_of(hint_on(late)), "chance"),
                            json_real_at(json_object_get(finishes, "reach"), "512"), 0.035);

    assert_field(hint_on("2048,0,0/0,0,0/0,4,0"), "scale", "order");
    assert_field(event_at(RUN("hint\n", "--size", "4").out, 1), "player", "quick");
    RUN(circling(100), "--size", "3", "--seed", "1", "--log", "game.jsonl");
    assert_contains(RUN("", "review", "game.jsonl").out, "judged by exact");
}
#endif
