/* The learning environment's library, held to the game plugin move for move. */
#include "kit/base/ranking.h"
#include "match/chance.h"
#include "support/players.h"
#include "support/test.h"

#include "games.h"

#include <inttypes.h>
#include <stdlib.h>

enum { COUNT = 35, ROOM = 2 * BLOCK, STEPS = 400 };

static const struct {
    const char *size, *rules, *board;
} kinds[] = {
    {"4", "classic", NULL},
    {"4", "twos", NULL},
    {"3", "classic", NULL},
    {"5", "twos", NULL},
    {"6", "classic", NULL},
    {"7", "classic", NULL},
    {"8", "classic", NULL},
    {"4", "twos", "1024,512,256,256/0,0,0,0/0,2,0,0/0,0,0,0"},
    {"4", "classic", "1073741824,1073741824,65536,65536/32768,32768,32768,32768/8,8,8,0/0,4,0,4"},
};

static const char *option_of(const void *index, const char *name) {
    int i = *(const int *)index;
    return str_equal(name, "size")    ? kinds[i].size
           : str_equal(name, "rules") ? kinds[i].rules
                                      : kinds[i].board;
}

static void begin(match *m, const parlor_plugin *game, int kind, uint64_t seed) {
    parlor_error error;
    match_free(m);
    *m = (match){0};
    ck_assert_int_ge(setup_choose(&m->setup, game, option_of, &kind, &m->state, &error), 0);
    m->setup.seed = seed;
    chance_settle(game->game, &m->state, seed, 0);
}

static size_t exponents_of(const match *m, uint8_t *cells) {
    parlor_view view;
    match_view(m, &view);
    for (int i = 0; i < view.rows * view.columns; i++)
        cells[i] = view.cells[i].shade;
    return (size_t)view.rows * (size_t)view.columns;
}

static rules rules_of(int kind, bool portably) {
    match *m = match_of("2048", 0);
    rules r = {*kinds[kind].size - '0', str_equal(kinds[kind].rules, "twos"), portably, {0}};
    begin(m, m->setup.game, kind, 0);
    if (kinds[kind].board)
        exponents_of(m, r.opening);
    return r;
}

static bool make(match *m, parlor_move move, step *s) {
    parlor_error unused;
    return match_propose(m, move, s) == 0 && match_apply(m, s, NULL, &unused) == 0;
}

static bool agrees(const games *g, size_t i, const match *m) {
    uint8_t cells[MOST_CELLS];
    int8_t mask[4] = {0};
    parlor_move legal[PARLOR_MAX_MOVES];
    size_t count = exponents_of(m, cells);
    for (size_t k = match_game(m)->moves(&m->state, legal); k-- > 0;)
        mask[legal[k]] = 1;
    return !memcmp(cells, g->boards + i * count, count) && !memcmp(mask, g->masks + 4 * i, 4) &&
           g->scores[i] == match_standing(m).score &&
           g->terminated[i] == (match_standing(m).turn < 0);
}

static void *room_for(size_t size) {
    return own(mem_alloc(ROOM, size), free);
}

TEST_TIMES(every_step_is_the_games_own, 2 * COUNT_OF(kinds)) {
    int kind = _i / 2;
    rules r = rules_of(kind, _i % 2);
    uint64_t *actions = room_for(8), *seeds = room_for(8);
    games g = {r,
               COUNT,
               ROOM,
               UINT64_MAX,
               actions,
               room_for((size_t)r.size * (size_t)r.size),
               room_for(4),
               room_for(8),
               room_for(8),
               room_for(1),
               room_for(1),
               room_for(1),
               room_for(1),
               room_for(2 * sizeof(episode)),
               room_for(sizeof(uint8_t[2][MOST_CELLS])),
               room_for(sizeof(uint64_t[2][STEPS / MOVES_A_WORD + 1]))};
    dice d = {(uint64_t)_i, 0};
    const parlor_plugin *game = match_of("2048", 0)->setup.game;
    match *matches = room_for(sizeof *matches);
    for (size_t i = 0; i < COUNT; i++)
        begin(&matches[i], game, kind, seeds[i] = i < 2 ? -i : split_mix(d.seed, i));
    games_deal(&g, memset(room_for(1), true, ROOM), seeds, r.opening);
    for (int round = 0; round < STEPS; round++) {
        for (size_t i = 0; i < COUNT; i++)
            actions[i] = dice_roll(&d, 4);
        ck_assert_int_ge(games_step(&g, true), 0);
        for (size_t i = 0; i < COUNT; i++) {
            match *m = &matches[i];
            step s;
            int64_t before = match_standing(m).score;
            bool renewed = match_standing(m).turn < 0;
            bool moved = !renewed && make(m, (parlor_move)actions[i], &s);
            if (renewed)
                begin(m, game, kind, chance_next_seed(m->setup.seed));
            if (!agrees(&g, i, m) || (moved && g.spawns[i] != s.spawn.cell) ||
                g.rewards[i] != (moved ? (double)(match_standing(m).score - before) : 0))
                ck_abort_msg("seed %" PRIu64 " differs at move %" PRIu64, m->setup.seed,
                             m->progress.ply);
        }
    }
    for (size_t i = 0; i < COUNT; i++)
        match_free(&matches[i]);
}

/* The legal move of that rank is what kernel.h draws from a move's key. */
static void play_out(match *m) {
    parlor_move legal[PARLOR_MAX_MOVES];
    step unused;
    for (size_t count; (count = match_game(m)->moves(&m->state, legal));) {
        uint64_t twelfths = (split_mix(m->setup.seed, m->progress.ply + 2) >> 36) * 12 >> 28;
        make(m, legal[twelfths * count / 12], &unused);
    }
}

static const int short_kinds[] = {0, 1, 2, 3, 7, 8};

TEST_TIMES(every_playout_is_a_game_of_the_plugins, 2 * COUNT_OF(short_kinds)) {
    int kind = short_kinds[_i / 2];
    rules r = rules_of(kind, _i % 2);
    playouts p = {ROOM, UINT64_MAX - 5, room_for(8), room_for(8),
                  room_for((size_t)r.size * (size_t)r.size)};
    games_play_out(&r, &p);
    match *m = match_of("2048", 0);
    for (size_t i = 0; i < p.count; i++) {
        uint8_t cells[MOST_CELLS] = {0};
        begin(m, m->setup.game, kind, p.seed + i);
        play_out(m);
        size_t count = exponents_of(m, cells);
        ck_assert_mem_eq(cells, p.boards + i * count, count);
        ck_assert_int_eq(p.scores[i], match_standing(m).score);
        ck_assert_int_eq(p.moves[i], (int64_t)m->progress.ply);
    }
}
