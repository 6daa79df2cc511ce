/* The fast board, and the speed of a first hint and of a review. */
#include "support/figures.h"
#include "support/games.h"

#include "bitboard.h"

#include <stdlib.h>

HOT bitboard transposed_if(bitboard b, uint64_t mask) {
    return swap_bits(swap_bits(b, 0x0000F0F00000F0F0U & mask, 12), 0x00000000FF00FF00U & mask, 24);
}

HOT bitboard slide_one_way(const slide_table *table, bitboard b, unsigned way, uint64_t *score) {
    uint64_t upright = -(uint64_t)(way >> 1);
    bitboard lines = transposed_if(b, upright);
    bitboard slid = 0;
#pragma GCC unroll 4
    for (int shift = 0; shift < 64; shift += 16) {
        const row_slides *row = &table->rows[lines >> shift & 0xFFFF];
        uint16_t result;
        memcpy(&result, (const char *)row + (way & 1) * offsetof(row_slides, right), sizeof result);
        slid |= (bitboard)result << shift;
        *score += row->points;
    }
    return transposed_if(slid, upright);
}

typedef struct totals {
    uint64_t moves;
    uint64_t score;
} totals;

/* One board at a time. A direction is drawn until it is legal, which makes the legal ones equal. */
HOT totals play_at_random(const slide_table *table, int games,
                          bitboard (*spawn)(bitboard, uint64_t)) {
    totals sum = {0};
    for (uint64_t rolls = 2; games--; rolls += 2) {
        bitboard b = opening_board(split_mix(1, rolls - 1), split_mix(1, rolls));
        for (unsigned refused = 0; refused != 0xF;) {
            uint64_t random = split_mix(1, ++rolls);
            bitboard slid = slide_one_way(table, b, random & 3, &sum.score);
            if (slid == b) {
                refused |= 1U << (random & 3);
                continue;
            }
            refused = 0;
            sum.moves++;
            b = spawn(slid, random);
        }
    }
    return sum;
}

static totals play_portably(const slide_table *table, int games) {
    return play_at_random(table, games, with_spawn);
}

static void time_playouts(const char *what, totals (*play)(const slide_table *, int)) {
    enum { GAMES = 200000, ROUNDS = 5 };
    slide_table *table = own(mem_alloc(1, sizeof *table), free);
    slide_table_fill(table);
    double rates[ROUNDS];
    totals sum = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        double began = processor_seconds();
        sum = play(table, GAMES);
        rates[round] = (double)sum.moves / (processor_seconds() - began) / 1e6;
    }
    double mean = (double)sum.score / GAMES;
    report(what, "%.1f million moves a second, mean score %.0f", median(rates, ROUNDS), mean);
    json_t *slow =
        parse_json(RUN("", "arena", "2048", "--player", "random", "--games", "5000", "--json").out);
    ck_assert_double_eq_tol(mean, json_real_value(json_object_get(slow, "mean_score")), 50);
}

TEST(random_playouts) {
    time_playouts("random playouts", play_portably);
}

#ifdef __x86_64__
#include <immintrin.h>

#define WITH_BMI2 __attribute__((target("bmi,bmi2,popcnt")))

WITH_BMI2 static inline bitboard deposit_spawn(bitboard b, uint64_t random) {
    uint64_t empty = empty_cells(b);
    uint64_t chosen = (random & UINT32_MAX) * (uint64_t)__builtin_popcountll(empty) >> 32;
    return b | _pdep_u64(UINT64_C(1) << chosen, empty) << (random >> 32 < UINT32_MAX / 10);
}

WITH_BMI2 static totals play_with_bmi2(const slide_table *table, int games) {
    return play_at_random(table, games, deposit_spawn);
}

TEST(random_playouts_with_bmi2) {
    if (__builtin_cpu_supports("bmi2"))
        time_playouts("random playouts, BMI2", play_with_bmi2);
}
#endif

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

TEST(a_first_hint) {
    double times[21];
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        process *player = START("--board", "4096,2048,64,4/1024,512,16,2/32,8,4,8/2,4,0,0");
        stream_expect(player->io, "start");
        double began = now_milliseconds();
        stream_ask(player->io, "hint", "hint");
        times[i] = now_milliseconds() - began;
        process_finish(player);
    }
    report_milliseconds("a first hint, on a crowded board", times, COUNT_OF(times));
}
