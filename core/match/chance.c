#include "match/chance.h"

#include "kit/base/common.h"

#include <stdlib.h>

uint64_t chance_draw(uint64_t seed, uint64_t ply, uint64_t index) {
    return split_mix(split_mix(seed, ply + 1), index + 1);
}

uint64_t chance_next_seed(uint64_t seed) {
    return split_mix(~seed, 1);
}

bool odds_hit(odds o, uint64_t draw) {
    return draw % o.total - o.first < o.count;
}

parlor_spawn chance_pick(const parlor_game *game, const void *state, uint64_t draw) {
    parlor_spawn spawns[PARLOR_MAX_SPAWNS];
    size_t count = game->spawns(state, spawns);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += spawns[i].weight;
    draw %= MAX(total, 1);
    for (size_t i = 0; i < count; draw -= spawns[i++].weight)
        if (draw < spawns[i].weight)
            return spawns[i];
    abort(); /* a game that gives chance the turn and nothing to do fails conformance */
}

odds chance_odds(const parlor_game *game, const void *state, parlor_spawn spawn) {
    parlor_spawn spawns[PARLOR_MAX_SPAWNS];
    size_t count = game->spawns(state, spawns);
    odds o = {0};
    for (size_t i = 0; i < count; o.total += spawns[i++].weight)
        if (spawns[i].cell == spawn.cell && spawns[i].value == spawn.value) {
            o.first = o.total;
            o.count = spawns[i].weight;
        }
    return o;
}

parlor_spawn chance_settle(const parlor_game *game, void *state, uint64_t seed, uint64_t ply) {
    parlor_spawn spawn = {0};
    for (uint64_t index = 0; game->standing(state).turn == PARLOR_CHANCE; index++) {
        spawn = chance_pick(game, state, chance_draw(seed, ply, index));
        game->place(state, spawn, NULL);
    }
    return spawn;
}
