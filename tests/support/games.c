#include "support/games.h"

const char *circling(size_t count) {
    static const char *const moves[] = {"left\n", "up\n", "right\n", "down\n"};
    buffer commands = {0};
    for (size_t i = 0; i < count; i++)
        buffer_add(&commands, moves[i % COUNT_OF(moves)]);
    return own_text(&commands);
}

static json_t *make_move(process *player) {
    json_t *legal = json_object_get(stream_ask(player->io, "legal", "legal"), "moves");
    ck_assert_uint_gt(json_array_size(legal), 0);
    return stream_ask(player->io, json_string_value(json_array_get(legal, 0)), "move");
}

json_t *make_moves(process *player, int count) {
    while (--count > 0)
        make_move(player);
    return make_move(player);
}

const char *record_sample(void) {
    const char *commands = textf("%sundo\n%snew 2048 size=5 rules=twos seed=8\n%s", circling(12),
                                 circling(4), circling(6));
    assert_clean(RUN(commands, "--seed", "7", "--name", "ada", "--log", "game.jsonl"));
    return file_read("game.jsonl");
}
