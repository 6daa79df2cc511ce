/* Whether the chances in hints come true, and how the coach fares on odd boards beside that of 1.0.
 * `strong` is tried too if PARLOR_STRONG names its weight file. */
#include "support/figures.h"
#include "support/test.h"
#include "support/trials.h"

#include <math.h>
#include <stdlib.h>

static const char *const players[] = {"quick", "strong"};

static bool is_at_hand(const char *player) {
    const char *path = getenv("PARLOR_STRONG");
    if (str_equal(player, "strong") && path)
        file_copy(path, DATA_FOLDER "/weights/2048-strong.weights");
    return path || !str_equal(player, "strong");
}

static void report_forecasts(const char *what, const forecasts *f) {
    for (size_t i = 0; i < COUNT_OF(f->tenths); i++)
        if (f->tenths[i].count > 0)
            report(textf("%s, rated from %zu%%", what, 10 * i),
                   "%.0f positions, %.1f%% promised, %.1f%% came true", f->tenths[i].count,
                   100 * f->tenths[i].promised / f->tenths[i].count,
                   100 * f->tenths[i].came_true / f->tenths[i].count);
}

TEST_EACH(chances_in_whole_games, players) {
    forecasts f = {0};
    trial t = {test_computers(), players[_i], USUAL_EFFORT, UINT64_MAX, 0, &f};
    for (uint64_t seed = 1; seed <= 100 && (seed > 1 || is_at_hand(t.player)); seed++)
        trial_play(&t, match_from(NULL, seed));
    report_forecasts(t.player, &f);
}

enum { TRIES = 20, MOVES = 300 };

static double share_lasting(computers *r, const char *player, const char *board) {
    int lasted = 0;
    for (uint64_t seed = 1; seed <= TRIES; seed++)
        lasted +=
            trial_play(&(trial){r, player, USUAL_EFFORT, MOVES, 0, NULL}, match_from(board, seed));
    return (double)lasted / TRIES;
}

static void report_odd_boards(const char *what, const char *player) {
    computers *r = test_computers();
    buffer each = {0};
    double total = 0, variance = 0;
    for (size_t i = 0; i < ODD_BOARDS; i++) {
        double share = share_lasting(r, player, odd_boards[i]);
        buffer_print(&each, " %.0f", 100 * share);
        total += share;
        variance += share * (1 - share) / (TRIES - 1);
    }
    report(what, "%.1f%% last %d moves, standard error %.1f; by board:%s", 100 * total / ODD_BOARDS,
           MOVES, 100 * sqrt(variance) / ODD_BOARDS, own_text(&each));
}

TEST_EACH(odd_boards_today, players) {
    if (is_at_hand(players[_i]))
        report_odd_boards(textf("odd boards, %s", players[_i]), players[_i]);
}

/* Its weights come from the history of this repository. */
TEST(odd_boards_in_1_0) {
    assert_clean(
        SHELL("mkdir -p " DATA_FOLDER "/weights && git -C " PARLOR_SOURCE
              " show d186adc:plugins/players/tuples/weights/2048-quick.weights >" DATA_FOLDER
              "/weights/2048-quick.weights"));
    report_odd_boards("odd boards, quick of 1.0", "quick");
}
