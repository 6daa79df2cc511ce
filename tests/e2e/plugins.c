/* Finding, loading and refusing plugins, and the installed tree. */
#include "support/games.h"
#include "support/web.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define ECHO_PLUGIN PARLOR_TEST_PLUGINS "/echo.so"

TEST(an_unknown_frontend_lists_the_known_ones) {
    outcome run = RUN("", "--frontend", "hologram");
    assert_refused(run, 2, "hologram");
    for (const char *const *known = ARGV("tty", "stdio", "spectator", "logger"); *known; known++)
        assert_contains(run.err, *known);
}

static void assert_echoed(const char *frontends) {
    outcome run = RUN("new\n", "--frontend", frontends);
    ck_assert_str_eq(run.err, "heard start\nheard over\nheard start\n");
    assert_events(run.out, "start over start");
    ck_assert_int_eq(run.status, 0);
}

TEST(a_plugin_is_found_by_its_path) {
    assert_echoed(ECHO_PLUGIN);
}

TEST(a_plugin_is_found_on_the_plugin_path) {
    setenv("PARLOR_PLUGIN_PATH", textf("%s:%s", absolute("absent"), PARLOR_TEST_PLUGINS), 1);
    assert_echoed("echo");
    assert_echoed("stdio,echo,echo");
}

TEST(a_plugin_is_found_in_the_data_folder) {
    file_copy(ECHO_PLUGIN, DATA_FOLDER "/plugins/echo.so");
    assert_echoed("echo");
}

TEST(a_plugin_is_never_found_in_the_current_folder) {
    file_copy(ECHO_PLUGIN, "echo.so");
    assert_refused(RUN("", "--frontend", "echo"), 2, "echo");
    setenv("PARLOR_PLUGIN_PATH", "::", 1);
    assert_refused(RUN("", "--frontend", "echo"), 2, "echo");
}

static void assert_not_loaded(const char *path, const char *cause) {
    outcome run = RUN("", "--frontend", path);
    assert_refused(run, 1, path);
    assert_contains(run.err, cause);
    ck_assert_str_eq(run.out, "");
}

static const struct {
    const char *name, *cause;
} unfit[] = {
    {"next-major", "ABI version 2.0"},   {"next-minor", "ABI version 1."},
    {"no-entry", "parlor_plugin_entry"}, {"hollow", "lacks a function: `start`"},
    {"missing", "No such file"},
};

TEST_EACH(an_unfit_plugin_is_refused_with_its_file_and_the_cause, unfit) {
    assert_not_loaded(textf("%s/%s.so", PARLOR_TEST_PLUGINS, unfit[_i].name), unfit[_i].cause);
}

TEST(a_corrupt_plugin_is_refused) {
    file_write("echo.so", repeated("not a shared object\n", 100));
    assert_not_loaded("./echo.so", "not a shared object");
}

/* Left to the dynamic linker, most of these die with SIGBUS. */
static const size_t cut_lengths[] = {0, 20, 100, 1000, 4096, 9000};

TEST_EACH(a_plugin_that_was_cut_short_is_refused, cut_lengths) {
    file_write_bytes("echo.so", file_read(ECHO_PLUGIN), cut_lengths[_i]);
    assert_not_loaded("./echo.so", cut_lengths[_i] < 100 ? "not a shared object" : "cut short");
}

TEST(unfit_plugins_that_nobody_asked_for_do_no_harm) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    file_write(DATA_FOLDER "/plugins/junk.so", "junk");
    assert_clean(RUN(circling(4), NULL));
    ck_assert_int_eq(RUN("", "--help").status, 0);
}

#define CARELESS_PLUGIN PARLOR_TEST_PLUGINS "/careless.so"

TEST(a_signal_ends_the_wait_for_a_frontend_that_never_stops) {
    process *player = START("--frontend", CARELESS_PLUGIN, "--log", "game.jsonl");
    stream_say(player->io, "new\nquit");
    process_announced(player, "careless is stopping");
    outcome end = process_kill(player, SIGTERM);
    ck_assert_int_eq(end.status, 1);
    assert_contains(end.err, "the careless plugin did not stop");
    assert_holds("game.jsonl");
}

TEST(an_answer_that_is_not_json_is_an_error_that_names_the_plugin) {
    process *player = START("--frontend", CARELESS_PLUGIN);
    stream_expect(player->io, "start");
    json_t *reply = stream_ask(player->io, "tally", "error");
    assert_contains(field(reply, "message"), "the careless plugin gave an answer that is not JSON");
    process_announced(player, "parlor: the careless plugin gave an answer");
    process_kill(player, SIGKILL);
}

TEST(a_frontends_help_lists_its_commands) {
    file_copy(CARELESS_PLUGIN, DATA_FOLDER "/plugins/careless.so");
    assert_contains(between(RUN("", "help", "careless").out, "  tally ", "\n"), "count the moves");
}

TEST(the_executable_links_no_library_of_a_plugin) {
    outcome run = process_run("", ARGV("ldd", PARLOR_PROGRAM));
    assert_contains(run.out, "libuv");
    for (const char *const *name = ARGV("curses", "tinfo", "sqlite", "websockets"); *name; name++)
        assert_lacks(run.out, *name);
}

static void install_into(const char *prefix) {
    assert_clean(
        process_run("", ARGV(PARLOR_CMAKE, "--install", PARLOR_BUILD, "--prefix", prefix)));
}

TEST(an_installed_tree_runs_after_a_move_and_through_a_link) {
    install_into(absolute("first"));
    ck_assert_int_eq(rename("first", "some where"), 0);
    ck_assert_int_eq(symlink("some where/bin/parlor", "link"), 0);
    outcome run = process_run("new\n", ARGV("./link"));
    assert_clean(run);
    assert_events(run.out, "start over start");
}

TEST(an_installed_tree_names_the_plugin_that_it_lacks) {
    install_into(absolute("tree"));
    const char *game = absolute("tree/lib/parlor/plugins/2048.so");
    file_write(game, "junk");
    assert_refused(process_run("", ARGV("tree/bin/parlor")), 1, game);
    ck_assert_int_eq(unlink(game), 0);
    assert_refused(process_run("", ARGV("tree/bin/parlor")), 1, "2048.so");
}

TEST(playing_at_home_loads_none_of_a_hosts_large_libraries) {
    const char *loaded = SHELL("echo games | LD_DEBUG=files \"$0\" tictactoe --theme dark").err;
    assert_contains(loaded, "minimax.so");
    for (const char *const *name = ARGV("club.so", "backup.so", "websocket.so"); *name; name++)
        assert_lacks(loaded, textf("/%s", *name));
}
