/* The tutorial's plugins, built by its own commands against an installed tree, in an unchanged
 * Parlor. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/terminal.h"
#include "support/web.h"

#include <stdlib.h>

#define FIRST_WINS "1\n2\n1\n2\n1\n2\n1\n"

static void install(void) {
    const char *prefix = absolute("prefix");
    ck_assert_int_eq(
        process_run("", ARGV(PARLOR_CMAKE, "--install", PARLOR_BUILD, "--prefix", prefix)).status,
        0);
    setenv("PATH", textf("%s/bin:%s", prefix, getenv("PATH")), 1);
    setenv("PKG_CONFIG_PATH", textf("%s/lib/pkgconfig:%s/share/pkgconfig", prefix, prefix), 1);
    assert_clean(SHELL("cp " PARLOR_SOURCE "/docs/examples/* ."));
}

static outcome follow_tutorial(const char *heading) {
    install();
    const char *section = strstr(file_read(PARLOR_SOURCE "/docs/plugins.md"), heading);
    outcome run = SHELL(textf("set -e\n%s", between(section, "```sh\n", "```")));
    ck_assert_msg(run.status == 0, "%s", run.err);
    return run;
}

static void add_connect4(void) {
    follow_tutorial("## A game");
    file_copy("connect4.so", DATA_FOLDER "/plugins/connect4.so");
}

TEST(the_frontend_hears_the_game_and_takes_its_flag) {
    outcome run = follow_tutorial("## A frontend");
    assert_contains(run.err, " plays b2\n*** medium plays ");
    assert_events(run.out, "start move move");
}

TEST(the_game_conforms_and_has_an_opponent) {
    outcome run = follow_tutorial("## A game");
    assert_contains(run.out, "connect4: ok, ");
    ck_assert_str_eq(column(strchr(run.out, '{'), "seat"), "0 1");
}

TEST(the_game_with_regions_conforms_and_says_where_to_play) {
    outcome run = follow_tutorial("### Hidden state, regions and opponents");
    assert_contains(run.out, "quarters: ok, ");
    assert_contains(run.out, "B (greedy) plays c1");
    assert_contains(run.out, "Play in the nw quarter, the sw quarter or the se quarter");
}

TEST(the_game_with_regions_refuses_a_board_that_no_game_leads_to) {
    static const char *const first_rows[] = {"[[\"C\",", "[[\"B\","};
    follow_tutorial("### Hidden state, regions and opponents");
    file_copy("quarters.so", DATA_FOLDER "/plugins/quarters.so");
    const char *state = strchr(RUN("state\n", "quarters", "--vs", "human").out, '\n') + 1;
    for (size_t i = 0; i < COUNT_OF(first_rows); i++) {
        file_write("game.jsonl", replaced(state, "[[\"\",", first_rows[i]));
        assert_refused(RUN("", "verify", "game.jsonl"), 1, "no game leads to this board");
    }
}

TEST(the_player_blocks_a_line) {
    assert_contains(follow_tutorial("## A player").out, "O (wary) plays c3");
}

TEST(all_build_with_the_cmake_package) {
    install();
    outcome run =
        SHELL("set -e; " PARLOR_CMAKE " -S . -B out -DCMAKE_PREFIX_PATH=$PWD/prefix; " PARLOR_CMAKE
              " --build out; PARLOR_PLUGIN_PATH=$PWD/out parlor plugins");
    ck_assert_msg(run.status == 0, "%s", run.err);
    assert_contains(run.out, "commentary   frontend");
    assert_contains(run.out, "connect4     game");
    assert_contains(run.out, "wary         player");
}

TEST(the_check_names_a_broken_rule) {
    install();
    file_write("connect4.c", replaced(file_read("connect4.c"), " || b->won || b->discs[move]",
                                      " || b->discs[move]"));
    assert_clean(SHELL("cc -shared -fPIC $(pkg-config --cflags parlor) connect4.c -o connect4.so"));
    assert_refused(RUN("", "plugins", "--check", "connect4.so"), 1, "play must refuse it");
    assert_refused(RUN("", "plugins", "--check", "connect4.c"), 1, "not a shared object");
    assert_refused(RUN("", "plugins", "--check", PARLOR_PLUGINS "/stdio.so"), 2, "for games");
}

TEST(the_check_says_what_led_to_a_crash) {
    install();
    file_write("quarters.c",
               replaced(file_read("quarters.c"), "    b->barred = (uint8_t)quarter_of",
                        "if (b->count == 3) __builtin_trap(); b->barred = quarter_of"));
    assert_clean(SHELL("cc -shared -fPIC $(pkg-config --cflags parlor) quarters.c -o quarters.so"));
    outcome run = RUN("", "plugins", "--check", "quarters.so");
    assert_refused(run, 1, "it crashed: ");
    assert_contains(run.err, "(with seed=1, after: ");
    assert_contains(run.err, ", while playing ");
}

TEST(the_check_names_what_a_game_lacks) {
    install();
    file_write("connect4.c", replaced(file_read("connect4.c"), ".load = load,", ""));
    assert_clean(SHELL("cc -shared -fPIC $(pkg-config --cflags parlor) connect4.c -o connect4.so"));
    assert_refused(RUN("", "plugins", "--check", "connect4.so"), 1, "lacks a function: `load`");
}

TEST(it_is_logged_replayed_watched_and_reviewed) {
    add_connect4();
    process *player = START("connect4", "--vs", "human", "--listen", "0", "--log", "game.jsonl");
    process *watcher = START("watch", process_address(player));
    stream_expect(watcher->io, "state");
    stream_say(player->io, FIRST_WINS);
    const char *live = process_finish(player).out;
    assert_field(event_at(live, -1), "line", "[\"a3\",\"a4\",\"a5\",\"a6\"]");
    assert_holds("game.jsonl");
    ck_assert_str_eq(story_of(RUN("", "replay", "game.jsonl", "--speed", "max").out),
                     story_of(live));
    ck_assert_str_eq(story_of(process_wait(watcher).out), strchr(story_of(live), '\n') + 1);
    assert_contains(RUN("", "review", "game.jsonl").out, "Move 6, 2: a blunder; 1 was better");
}

TEST(a_terminal_plays_it_against_a_browser) {
    add_connect4();
    process *server = START("serve", "--listen", "0", "--http", "0");
    stream *tab = tab_connect(web_site(server), "/ws");
    const char *code = field(tab_ask(tab, "new connect4 vs=human side=b", "seat"), "table");
    terminal *t = PLAY("join", process_address(server), code);
    await_text(t, "A to move");
    await_text(t, "Connect Four");
    terminal_type(t, "4");
    json_t *move = tab_await(tab, "move");
    assert_field(move, "view.columns", "7");
    assert_contains(field(move, "view.cells"), "\"label\":\"A\"");
    await_text(t, "B to move");
    tab_ask(tab, "4", "move");
    await_text(t, "A to move");
    terminal_type(t, "q");
    await_text(t, "Quit, and lose");
    terminal_type(t, "y");
    ck_assert_int_eq(terminal_wait(t), 0);
}
