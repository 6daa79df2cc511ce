/* The ./play script, in a copy of the tree where the system's tools are stand-ins that write what
 * they were asked to `calls`. */
#include "support/test.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

static void write_script(const char *path, const char *body) {
    file_write(path, textf("#!/bin/sh\n%s\n", body));
    ck_assert_int_eq(chmod(path, 0700), 0);
}

/* The noisy kind: it prints, and swallows any input that it can reach. */
static void stand_in(const char *tool, const char *then) {
    write_script(
        textf("bin/%s", tool),
        textf("echo \"%s $*\" >> \"$HOME/calls\"; echo noise; cat > /dev/null\n%s", tool, then));
}

static void make_tree(void) {
    file_copy(PARLOR_SOURCE "/play", "a tree/play");
    file_copy(PARLOR_SOURCE "/.ci/setup.sh", "a tree/.ci/setup.sh");
    file_copy(PARLOR_SOURCE "/.ci/packages", "a tree/.ci/packages");
    ck_assert_int_eq(chmod("a tree/play", 0700), 0);
    const char *const *sources =
        ARGV("CMakeLists.txt", "CMakePresets.json", "core/a.c", "frontends/a.c", "plugins/a.c");
    for (; *sources; sources++)
        file_write(textf("a tree/%s", *sources), "");
    write_script("a tree/build/release/bin/parlor", "printf '[%s]' \"$PWD\" \"$@\"; cat; exit 7");

    file_write("calls", "");
    for (const char *const *tool = ARGV("cc", "make", "pkg-config"); *tool; tool++)
        write_script(textf("bin/%s", *tool), "");
    write_script("bin/id", "echo 1000");
    stand_in("cmake", "");
    assert_clean(SHELL("for tool in cat dirname env find flock getconf grep mkdir mv readlink rm "
                       "tail touch; do ln -s \"$(command -v $tool)\" bin; done"));
    setenv("PATH", absolute("bin"), 1);
    unsetenv("CC");
}

static outcome play(void) {
    return process_run("left\n", ARGV("a tree/play", "--name", "a b"));
}

static void assert_game_ran(outcome run) {
    ck_assert_str_eq(run.out, textf("[%s][--name][a b]left\n", (char *)own(getcwd(NULL, 0), free)));
    ck_assert_int_eq(run.status, 7);
}

TEST(it_builds_only_when_a_source_has_changed) {
    make_tree();
    assert_game_ran(play());
    outcome again = play();
    assert_game_ran(again);
    ck_assert_str_eq(again.err, "");
    ck_assert_uint_eq(count_of(file_read("calls"), "cmake --build"), 1);

    time_t later = unix_milliseconds() / 1000 + 10;
    ck_assert_int_eq(utime("a tree/plugins/a.c", &(struct utimbuf){later, later}), 0);
    assert_game_ran(play());
    ck_assert_uint_eq(count_of(file_read("calls"), "cmake --build"), 2);
}

TEST(a_failed_build_is_shown_and_nothing_stale_is_run) {
    make_tree();
    stand_in("cmake", "echo 'a.c:1: error'; exit 2");
    for (int attempt = 0; attempt < 2; attempt++) {
        outcome run = play();
        ck_assert_int_eq(run.status, 1);
        assert_contains(run.err, "a.c:1: error");
        ck_assert_str_eq(run.out, "");
    }
}

TEST(missing_packages_are_named_and_installed_through_sudo) {
    make_tree();
    write_script("bin/pkg-config", "[ \"$2\" != jansson ] && [ \"$2\" != check ]");
    write_script("bin/sudo", "echo sudo >> \"$HOME/calls\"; exec \"$@\"");
    stand_in("apt-get", "");
    outcome run = play();
    assert_game_ran(run);
    assert_contains(run.err, "packages: libjansson-dev\n");
    assert_contains(file_read("calls"),
                    "sudo\napt-get -qq install --no-install-recommends libjansson-dev\n");
}

TEST(without_apt_or_sudo_it_says_what_to_install) {
    make_tree();
    write_script("bin/pkg-config", "[ \"$2\" != libuv ]");
    assert_refused(play(), 1, "libuv1-dev");
    stand_in("apt-get", "");
    assert_refused(play(), 1, "apt-get install libuv1-dev");
    ck_assert_str_eq(file_read("calls"), "");
}
