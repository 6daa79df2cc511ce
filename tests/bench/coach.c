/* The fast board, the review's speed, and whether accuracy follows strength. */
#include "support/figures.h"
#include "support/games.h"

#include "../../plugins/players/tuples/bitboard.h"
#include "kit/ranking.h"

#include <stdlib.h>
#include <time.h>

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* One board at a time, each move drawn evenly from the legal ones. Returns the score. */
static uint64_t play_at_random(const slide_table *table, dice *d, uint64_t *moves) {
    /* For each set of legal directions, 12 choices among them, which 1, 2, 3 and 4 all divide. */
    static uint32_t choices[16];
    for (unsigned legal = choices[2] ? 16 : 1; legal < 16; legal++)
        for (unsigned i = 0, way = 0; i < 12; way = (way + 1) % 4)
            if (legal >> way & 1)
                choices[legal] |= way << 2 * i++;
    d->rolls += 2;
    bitboard b = opening_board(split_mix(d->seed, d->rolls - 1), split_mix(d->seed, d->rolls));
    for (uint64_t score = 0;; ++*moves) {
        slides next = slide_all_ways(table, b);
        unsigned legal = 0;
        for (unsigned way = 0; way < 4; way++)
            legal |= (unsigned)(next.boards[way] != b) << way;
        if (!legal)
            return score;
        unsigned way = choices[legal] >> 2 * dice_roll(d, 12) & 3;
        score += next.points[way];
        b = with_spawn(next.boards[way], split_mix(d->seed, ++d->rolls));
    }
}

TEST(random_playouts) {
    enum { GAMES = 200000 };
    slide_table *table = own(allocate(1, sizeof *table), free);
    slide_table_fill(table);
    dice d = {1, 0};
    double rates[5];
    uint64_t score = 0;
    for (size_t round = 0; round < COUNT_OF(rates); round++) {
        uint64_t moves = 0;
        double began = processor_seconds();
        for (int game = 0; game < GAMES; game++)
            score += play_at_random(table, &d, &moves);
        rates[round] = (double)moves / (processor_seconds() - began) / 1e6;
    }
    double mean = (double)score / GAMES / 5;
    report("random playouts", "%.1f million moves a second, mean score %.0f", median(rates, 5),
           mean);
    json_t *slow =
        parse_json(RUN("", "arena", "2048", "--player", "random", "--games", "5000", "--json").out);
    ck_assert_double_eq_tol(mean, json_real_value(json_object_get(slow, "mean_score")), 50);
}

TEST(reviewing_a_thousand_moves) {
    RUN("", "arena", "2048", "--games", "1", "--seed", "1", "--max-moves", "1000", "--log",
        "game.jsonl");
    double times[9];
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        double began = now_milliseconds();
        assert_contains(RUN("", "review", "game.jsonl").out, "over 1000 moves");
        times[i] = now_milliseconds() - began;
    }
    report_milliseconds("review of 1,000 moves", times, COUNT_OF(times));
}

/* Plays the hint in `percent` of its moves and a random one otherwise. */
static void play_partly_coached(int percent, int games, const char *log) {
    process *player = START("--seed", "1", "--log", log);
    dice d = {1, 0};
    for (int game = 0; game < games; game++) {
        stream_say(player->io, game ? "new" : "");
        stream_until(player->io, "\"start\"");
        for (bool going = true; going;) {
            stream_say(player->io, "hint");
            json_t *hint = json_loads(stream_line(player->io), 0, NULL);
            json_t *moves = json_object_get(hint, "moves");
            size_t place =
                (int)dice_roll(&d, 100) < percent ? 0 : dice_roll(&d, json_array_size(moves));
            stream_say(player->io, json_text_at(json_array_get(moves, place), "move"));
            json_decref(hint);
            going = !strstr(stream_line(player->io), "\"turn\":null");
        }
    }
    process_finish(player);
}

static const int percents[] = {0, 50, 80, 95, 99};

TEST_EACH(accuracy_by_strength, percents) {
    enum { GAMES = 10 };
    play_partly_coached(percents[_i], GAMES, "games.jsonl");
    json_t *games =
        json_object_get(parse_json(RUN("", "review", "games.jsonl", "--json").out), "games");
    ck_assert_uint_eq(json_array_size(games), GAMES);
    double score = 0, accuracy = 0, lowest = 100, highest = 0;
    for (size_t i = 0; i < GAMES; i++) {
        double own_accuracy =
            json_real_value(json_object_get(json_array_get(games, i), "accuracy"));
        score += (double)json_number_at(json_array_get(games, i), "score") / GAMES;
        accuracy += own_accuracy / GAMES;
        lowest = MIN(lowest, own_accuracy);
        highest = MAX(highest, own_accuracy);
    }
    report(textf("coached in %d%% of moves", percents[_i]),
           "mean score %.0f, accuracy %.1f (%.1f to %.1f)", score, accuracy, lowest, highest);
}
