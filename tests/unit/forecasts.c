/* The installed coach in the hardest parts of a game of 2048, and the chances that it gives. Its
 * weights and these seeds are fixed, so each result is the same every time. */
#include "support/test.h"
#include "support/trials.h"

static const struct {
    const char *board;
    int64_t tile;
} finishes[] = {
    {"16384,8192,4096,2048/128,256,512,1024/64,32,16,8/0,0,4,4", 32768},
    {"32768,16384,8192,4096/256,512,1024,2048/128,64,32,16/0,0,8,8", 65536},
    {"0,0,0,2/0,0,4,8/0,2,16,64/4,32,32768,32768", 65536},
    {"65536,32768,16384,8192/512,1024,2048,4096/256,128,64,32/0,0,16,16", 131072},
};

TEST_EACH(it_makes_the_largest_tiles_and_plays_on, finishes) {
    computers *r = test_computers();
    int made = 0;
    for (uint64_t seed = 1; seed <= 5; seed++) {
        match *m = match_from(finishes[_i].board, seed);
        bool lasted = trial_play(&(trial){r, "quick", USUAL_EFFORT, 200, 0, NULL}, m);
        made += lasted && largest_tile(m) == finishes[_i].tile;
    }
    ck_assert_int_ge(made, 4);
}

/* The games below would take minutes under a sanitizer. */
#if !PARLOR_SANITIZED
static void reaches(computers *r, const char *board, uint64_t seed, int64_t tile, forecasts *f) {
    trial_play(&(trial){r, "quick", USUAL_EFFORT, UINT64_MAX, tile, f}, match_from(board, seed));
}

TEST(of_boards_that_are_given_a_chance_about_that_share_get_there) {
    computers *r = test_computers();
    forecasts f = {0};
    for (uint64_t seed = 1; seed <= 60; seed++) {
        reaches(r, "16384,8192,4096,2048/1024,512,16,8/2,4,2,0/0,0,0,0", seed, 32768, &f);
        reaches(r, "8192,4096,2048,1024/512,256,128,16/4,8,2,0/0,0,0,0", seed, 16384, &f);
    }
    int checked = 0;
    for (int low = 0; low < 10; low += 2) {
        double count = f.tenths[low].count + f.tenths[low + 1].count;
        double promised = f.tenths[low].promised + f.tenths[low + 1].promised;
        double came_true = f.tenths[low].came_true + f.tenths[low + 1].came_true;
        if (count >= 60) {
            ck_assert_double_eq_tol(came_true / count, promised / count, 0.12);
            checked++;
        }
    }
    ck_assert_int_ge(checked, 2);
}

TEST(the_chance_of_65536_allows_for_the_last_merges) {
    computers *r = test_computers();
    forecasts f = {0};
    for (uint64_t seed = 1; seed <= 20; seed++)
        reaches(r, "32768,16384,8192,4096/256,512,1024,2048/0,0,0,2/2,0,0,0", seed, 65536, &f);
    double count = 0, promised = 0, came_true = 0;
    for (size_t i = 0; i < COUNT_OF(f.tenths); i++) {
        count += f.tenths[i].count;
        promised += f.tenths[i].promised;
        came_true += f.tenths[i].came_true;
    }
    ck_assert_double_ge(count, 20);
    ck_assert_double_eq_tol(came_true / count, promised / count, 0.15);
}

/* `tests/bench/run forecasts` shows that the coach of 1.0 lasts this often on them. */
TEST(it_lasts_on_odd_boards_as_well_as_the_coach_of_1_0) {
    enum { TRIES = 3, PERCENT_IN_1_0 = 78 };
    computers *r = test_computers();
    int lasted = 0;
    for (size_t i = 0; i < ODD_BOARDS; i++)
        for (uint64_t seed = 1; seed <= TRIES; seed++)
            lasted += trial_play(&(trial){r, "quick", USUAL_EFFORT, 300, 0, NULL},
                                 match_from(odd_boards[i], seed));
    ck_assert_int_ge(100 * lasted, PERCENT_IN_1_0 * TRIES * ODD_BOARDS);
}
#endif

TEST(a_board_is_judged_alike_in_every_corner) {
    static const char *const turns[] = {"4096,2048,512,256/16,32,64,128/8,4,0,0/2,0,0,0",
                                        "256,512,2048,4096/128,64,32,16/0,0,4,8/0,0,0,2",
                                        "0,0,0,2/0,0,4,8/128,64,32,16/256,512,2048,4096",
                                        "4096,16,8,2/2048,32,4,0/512,64,0,0/256,128,0,0"};
    computers *r = test_computers();
    parlor_ranking first, other;
    ask_player(r, "quick", match_from(turns[0], 1), &first);
    for (size_t i = 1; i < COUNT_OF(turns); i++) {
        ask_player(r, "quick", match_from(turns[i], 1), &other);
        ck_assert_double_eq_tol(other.moves[0].value / first.moves[0].value, 1, 0.005);
    }
}
