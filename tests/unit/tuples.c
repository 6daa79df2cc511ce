/* The fast board against the game plugin, and the 2048 players on boards of every kind. */
#include "support/players.h"
#include "support/test.h"

#include "kit/base/ranking.h"
#include "kit/present/board.h"
#include "points/network.h"

#include <inttypes.h>
#include <stdlib.h>

static const slide_table *filled_table(void) {
    slide_table *table = own(mem_alloc(1, sizeof *table), free);
    slide_table_fill(table);
    return table;
}

static void load_ranks(match *m, const int *ranks, int side) {
    parlor_view view = {.rows = side, .columns = side};
    for (int i = 0; i < side * side; i++)
        if (ranks[i])
            PRINT(view.cells[i].label, "%" PRIu64, (uint64_t)1 << ranks[i]);
    parlor_error error;
    if (match_game(m)->load(&m->state, &view, &(parlor_standing){0}, &error) < 0)
        ck_abort_msg("%s", error.message);
}

static bitboard bitboard_of(const parlor_game *game, const void *state) {
    parlor_view view;
    view_of(game, state, &view);
    bitboard b = 0;
    for (int i = 0; i < 16; i++)
        b |= (bitboard)view.cells[i].shade << 4 * i;
    return b;
}

/* Neighbouring ranks, so that there is much to merge. */
static void draw_ranks(dice *d, int *ranks, int cells, int highest) {
    int lowest = 1 + (int)dice_roll(d, (size_t)highest - 3);
    size_t gaps = 2 + dice_roll(d, 12);
    for (int i = 0; i < cells; i++)
        ranks[i] = i && !dice_roll(d, gaps) ? 0 : lowest + (int)dice_roll(d, 4);
}

TEST(the_fast_board_slides_and_scores_as_the_game_does) {
    const slide_table *table = filled_table();
    match *m = match_of("2048", 1);
    const parlor_game *game = match_game(m);
    dice d = {1, 0};
    int illegal = 0;
    for (int round = 0; round < 20000; round++) {
        int ranks[16];
        draw_ranks(&d, ranks, 16, 14);
        load_ranks(m, ranks, 4);
        bitboard before = bitboard_of(game, &m->state);
        slides next = slide_all_ways(table, before);
        for (parlor_move way = 0; way < 4; way++) {
            game_state after = m->state;
            bool legal = game->play(&after, way, NULL) == 0;
            illegal += !legal;
            if (legal != (next.boards[way] != before) ||
                next.boards[way] != bitboard_of(game, &after) ||
                next.points[way] != game->standing(&after).score)
                ck_abort_msg("board %016" PRIx64 " slides wrongly in direction %d", before, way);
        }
    }
    ck_assert_int_gt(illegal, 0);
}

TEST(the_fast_board_spawns_evenly_on_empty_cells) {
    const bitboard b =
        0x0100123412341230U; /* four empty cells, the first and the last among them */
    int counts[64] = {0};
    for (uint64_t i = 1; i <= 40000; i++) {
        bitboard added = with_spawn(b, split_mix(7, i)) ^ b;
        if (__builtin_popcountll(added) != 1)
            ck_abort_msg("added %016" PRIx64, added);
        counts[__builtin_ctzll(added)]++;
    }
    for (const int *cell = (int[]){0, 12, 13, 15, -1}; *cell >= 0; cell++) {
        ck_assert_int_lt(abs(counts[*cell * 4] - 9000), 400);
        ck_assert_int_lt(abs(counts[*cell * 4 + 1] - 1000), 150);
    }
}

TEST(a_folded_network_gives_the_same_sums) {
    int16_t *weights = own(mem_alloc(points_weight_count(SMALL), sizeof(int16_t)), free);
    for (size_t i = 0; i < points_weight_count(SMALL); i++)
        weights[i] = (int16_t)split_mix(1, i);
    points_network n = {.shape = SMALL, .weights = weights};
    points_fold(&n);
    own(n.folded, free);
    for (uint64_t i = 1; i <= 1000; i++) {
        uint32_t features[MOST_FEATURES];
        points_features(SMALL, split_mix(2, i), features);
        int32_t sum = 0;
        for (int k = 0; k < feature_count(SMALL); k++)
            sum += n.weights[features[k]];
        ck_assert_int_eq(points_sum(SMALL, &n, split_mix(2, i)), sum);
    }
}

static const struct {
    const char *size;
    const char *rules;
    int highest;
} kinds[] = {{"4", "classic", 14}, {"4", "classic", 30}, {"4", "twos", 10},
             {"3", "classic", 12}, {"5", "classic", 20}, {"8", "classic", 30}};

static const char *kind_option(const void *user, const char *name) {
    return str_equal(name, "size")    ? kinds[*(const int *)user].size
           : str_equal(name, "rules") ? kinds[*(const int *)user].rules
                                      : NULL;
}

TEST_EACH(quick_ranks_exactly_the_legal_moves, kinds) {
    computers *r = test_computers();
    match *m = match_of("2048", 1);
    parlor_error error;
    ck_assert_int_eq(setup_choose(&m->setup, m->setup.game, kind_option, &_i, &m->state, &error),
                     0);
    int side = kinds[_i].size[0] - '0';
    dice d = {2, 0};
    for (int round = 0; round < 100; round++) {
        int ranks[64];
        draw_ranks(&d, ranks, side * side, kinds[_i].highest);
        load_ranks(m, ranks, side);
        parlor_move legal[PARLOR_MAX_MOVES];
        size_t count = match_game(m)->moves(&m->state, legal);
        if (!count)
            continue;
        parlor_ranking ranking;
        ask_player(r, "quick", m, &ranking);
        ck_assert_uint_eq(ranking.count, count);
        for (size_t i = 0; i < count; i++)
            ck_assert(ranking.scale != PARLOR_SCALE_POINTS || ranking.moves[i].value >= 0);
    }
}

TEST(two_tiles_of_32768_are_merged_when_nothing_else_moves) {
    match *m = match_of("2048", 1);
    load_ranks(m, (int[]){15, 15, 14, 13, 9, 10, 11, 12, 8, 7, 6, 5, 1, 2, 3, 4}, 4);
    parlor_ranking ranking;
    ask_player(test_computers(), "quick", m, &ranking);
    ck_assert_uint_eq(ranking.count, 2);
    ck_assert_int_le(ranking.moves[0].move, PARLOR_RIGHT);
}
