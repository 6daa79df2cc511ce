/* Every game plugin passes one suite, and the suite notices a game that is broken. */
#include "support/players.h"
#include "support/test.h"

#include "checks/conformance.h"
#include "host/commands/dispatch.h"

#include <parlor/game.h>

TEST(every_game_conforms) {
    computers *players = test_computers();
    catalog *plugins = players->plugins;
    int games = 0;
    for (size_t i = 0; i < plugins->count; i++) {
        const parlor_plugin *plugin = catalog_at(plugins, i);
        ck_assert_msg(plugin || strstr(plugins->entries[i].path, PARLOR_TEST_PLUGINS), "%s",
                      plugins->entries[i].refusal);
        if (!plugin || plugin->kind != PARLOR_GAME)
            continue;
        conformance tried;
        parlor_error error;
        ck_assert_msg(conformance_check(players, plugin, command_is_reserved, &tried, &error) == 0,
                      "%s: %s", plugin->name, error.message);
        ck_assert_uint_gt(tried.positions, tried.games);
        games++;
    }
    ck_assert_int_ge(games, 3);
}

static const parlor_game *sound;

static int play_anything(void *state, parlor_move move, parlor_effects *effects) {
    sound->play(state, move, effects);
    return 0;
}

static int load_without_score(void *state, const parlor_view *board,
                              const parlor_standing *standing, parlor_error *error) {
    return sound->load(state, board, &(parlor_standing){0}, error);
}

static void name_badly(const void *state, parlor_move move, char name[PARLOR_WORD]) {
    print_into(name, PARLOR_WORD, "go");
}

static size_t spawn_nothing(const void *state, parlor_spawn spawns[PARLOR_MAX_SPAWNS]) {
    return 0;
}

static void code_always_the_same(const parlor_view *board, const parlor_standing *standing,
                                 const char *extra, char code[PARLOR_CODE]) {
    print_into(code, PARLOR_CODE, "1000000000000000");
}

static int infer_wrongly(const char *position, const char *option, char value[PARLOR_WORD],
                         parlor_error *error) {
    print_into(value, PARLOR_WORD, "4");
    return 0;
}

static size_t piece_without_label(parlor_cell pieces[PARLOR_MAX_PIECES]) {
    return 1;
}

static int forget_extra(void *state, const char *extra, parlor_error *error) {
    return 0;
}

static void write_a_capital(const void *state, char extra[PARLOR_EXTRA]) {
    print_into(extra, PARLOR_EXTRA, "Top");
}

static size_t overlapping_regions(const void *state, parlor_region regions[PARLOR_MAX_REGIONS]) {
    size_t count = sound->regions(state, regions);
    regions[0].rows++;
    return count;
}

static size_t region_off_the_board(const void *state, parlor_region regions[PARLOR_MAX_REGIONS]) {
    size_t count = sound->regions(state, regions);
    regions[count - 1].columns++;
    return count;
}

static size_t region_closed_early(const void *state, parlor_region regions[PARLOR_MAX_REGIONS]) {
    size_t count = sound->regions(state, regions);
    regions[0].closed = true;
    return count;
}

static int rank_one_move(const parlor_question *question, parlor_ranking *ranking) {
    int status = sound->opponents[0].rank(question, ranking);
    ranking->count = 1;
    return status;
}

static void view_one_label(const void *state, parlor_view *view) {
    sound->view(state, view);
    for (int seat = 0; seat < 2; seat++)
        view->cells[seat] =
            (parlor_cell){"X", PARLOR_PIECE, (uint8_t)seat, false, (parlor_move)seat};
}

static const parlor_opponent lazy[] = {{"hard", "ranks one move", .rank = rank_one_move}, {0}};
static const parlor_opponent borrowed[] = {{"hard", "is not there", .player = "nobody"}, {0}};
static const parlor_opponent silent[] = {{"hard", "", .player = "mcts"}, {0}};

static const struct {
    const char *game;
    parlor_game change;
    const char *complaint;
} faults[] = {
    {"2048", {.play = play_anything}, "play must refuse it"},
    {"2048", {.load = load_without_score}, "does not read back: the score"},
    {"2048", {.name_move = name_badly}, "parse_move reads back"},
    {"2048", {.spawns = spawn_nothing}, "chance must have outcomes"},
    {"2048", {.code = code_always_the_same}, "reads back as another"},
    {"2048", {.infer = infer_wrongly}, "does not read back: the board is 3 by 3"},
    {"2048", {.pieces = piece_without_label}, "piece 0 needs a label"},
    {"tictactoe", {.view = view_one_label}, "cells 0 and 1 are both labelled 'X'"},
    {"ultimate", {.read_extra = forget_extra}, "extra"},
    {"ultimate", {.write_extra = write_a_capital}, "does not read back"},
    {"ultimate", {.regions = overlapping_regions}, "overlaps the top left board"},
    {"ultimate", {.regions = region_off_the_board}, "lie on the board"},
    {"ultimate", {.regions = region_closed_early}, "is closed, but the `move` of its cell"},
    {"ultimate", {.opponents = lazy}, "must rank each legal move once"},
    {"ultimate", {.opponents = borrowed}, "the opponent hard"},
    {"ultimate", {.opponents = silent}, "the phrase about hard"},
};

TEST_EACH(a_broken_game_is_caught, faults) {
    computers *players = test_computers();
    catalog *plugins = players->plugins;
    parlor_error error;
    parlor_plugin plugin = *catalog_find(plugins, faults[_i].game, PARLOR_GAME, &error);
    sound = plugin.game;
    parlor_game broken = *sound;
    const parlor_game *change = &faults[_i].change;
    broken.play = change->play ? change->play : broken.play;
    broken.view = change->view ? change->view : broken.view;
    broken.load = change->load ? change->load : broken.load;
    broken.name_move = change->name_move ? change->name_move : broken.name_move;
    broken.spawns = change->spawns ? change->spawns : broken.spawns;
    broken.code = change->code ? change->code : broken.code;
    broken.infer = change->infer ? change->infer : broken.infer;
    broken.pieces = change->pieces ? change->pieces : broken.pieces;
    broken.write_extra = change->write_extra ? change->write_extra : broken.write_extra;
    broken.read_extra = change->read_extra ? change->read_extra : broken.read_extra;
    broken.regions = change->regions ? change->regions : broken.regions;
    broken.opponents = change->opponents ? change->opponents : broken.opponents;
    plugin.game = &broken;
    for (size_t i = 0; i < plugins->count; i++)
        if (str_equal(plugins->entries[i].name, plugin.name))
            plugins->entries[i].plugin = &plugin;

    conformance tried;
    ck_assert_int_lt(conformance_check(players, &plugin, command_is_reserved, &tried, &error), 0);
    assert_contains(error.message, faults[_i].complaint);
}
