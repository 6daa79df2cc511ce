/* Every game plugin passes one suite, and the suite notices a game that is broken. */
#include "support/test.h"

#include "arena/conformance.h"
#include "host/commands/dispatch.h"

#include <parlor/game.h>
#include <stdlib.h>

static void release(void *plugins) {
    catalog_free(plugins);
    free(plugins);
}

static catalog *installed(void) {
    catalog *plugins = own(mem_alloc(1, sizeof *plugins), release);
    catalog_add_folder(plugins, PARLOR_PLUGINS);
    return plugins;
}

TEST(every_game_conforms) {
    catalog *plugins = installed();
    int games = 0;
    for (size_t i = 0; i < plugins->count; i++) {
        const parlor_plugin *plugin = catalog_at(plugins, i);
        ck_assert_msg(plugin, "%s", plugins->entries[i].refusal);
        if (plugin->kind != PARLOR_GAME)
            continue;
        conformance tried;
        parlor_error error;
        ck_assert_msg(conformance_check(plugins, plugin, command_is_reserved, &tried, &error) == 0,
                      "%s: %s", plugin->name, error.message);
        ck_assert_uint_gt(tried.positions, tried.games);
        games++;
    }
    ck_assert_int_gt(games, 0);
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
                                 char code[PARLOR_CODE]) {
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

static const struct {
    parlor_game change;
    const char *complaint;
} faults[] = {
    {{.play = play_anything}, "play must refuse it"},
    {{.load = load_without_score}, "does not read back: the score"},
    {{.name_move = name_badly}, "parse_move reads back"},
    {{.spawns = spawn_nothing}, "chance must have outcomes"},
    {{.code = code_always_the_same}, "reads back as another"},
    {{.infer = infer_wrongly}, "does not read back: the board is 3 by 3"},
    {{.pieces = piece_without_label}, "piece 0 needs a label"},
};

TEST_EACH(a_broken_game_is_caught, faults) {
    catalog *plugins = installed();
    parlor_error error;
    parlor_plugin plugin = *catalog_find(plugins, "2048", PARLOR_GAME, &error);
    sound = plugin.game;
    parlor_game broken = *sound;
    const parlor_game *change = &faults[_i].change;
    broken.play = change->play ? change->play : broken.play;
    broken.load = change->load ? change->load : broken.load;
    broken.name_move = change->name_move ? change->name_move : broken.name_move;
    broken.spawns = change->spawns ? change->spawns : broken.spawns;
    broken.code = change->code ? change->code : broken.code;
    broken.infer = change->infer ? change->infer : broken.infer;
    broken.pieces = change->pieces ? change->pieces : broken.pieces;
    plugin.game = &broken;
    for (size_t i = 0; i < plugins->count; i++)
        if (str_equal(plugins->entries[i].name, plugin.name))
            plugins->entries[i].plugin = &plugin;

    conformance tried;
    ck_assert_int_lt(conformance_check(plugins, &plugin, command_is_reserved, &tried, &error), 0);
    assert_contains(error.message, faults[_i].complaint);
}
