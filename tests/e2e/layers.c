/* The check of the layers, on builds of a few made-up files. */
#include "support/test.h"

/* Writes a file that defines the function `name`, which calls `callee` unless that is NULL. */
static void define(const char *path, const char *name, const char *callee) {
    file_write(path, callee ? textf("void %s(void); void %s(void) { %s(); }", callee, name, callee)
                            : textf("void %s(void) {}", name));
}

/* Files 0 to `count` - 1 each call the next, and the last calls the first. */
static void define_circle(const char *folder, int count) {
    for (int i = 0; i < count; i++)
        define(textf("%s/%d.c", folder, i), textf("f%d", i), textf("f%d", (i + 1) % count));
}

static outcome check(void) {
    return process_run("", ARGV(PARLOR_SOURCE "/.ci/check-layers", "build"));
}

/* Each folder is one target. */
static outcome build_and_check(void) {
    file_write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\n"
                                 "project(sample C)\n"
                                 "set(CMAKE_EXPORT_COMPILE_COMMANDS ON)\n"
                                 "file(GLOB_RECURSE sources core/*.c frontends/*.c plugins/*.c)\n"
                                 "foreach(source IN LISTS sources)\n"
                                 "    cmake_path(GET source PARENT_PATH folder)\n"
                                 "    string(MD5 target ${folder})\n"
                                 "    if(NOT TARGET ${target})\n"
                                 "        add_library(${target} OBJECT)\n"
                                 "    endif()\n"
                                 "    target_sources(${target} PRIVATE ${source})\n"
                                 "endforeach()\n");
    assert_clean(process_run("", ARGV(PARLOR_CMAKE, "-B", "build")));
    assert_clean(process_run("", ARGV(PARLOR_CMAKE, "--build", "build")));
    return check();
}

TEST(downward_calls_and_small_circles_pass) {
    define("core/kit/base/low.c", "low", NULL);
    define("core/host/loop/clock.c", "tick", "low");
    define("core/host/host.c", "host", "tick");
    /* The two plugins use the same names, and must not be taken for one circle of six. */
    define_circle("frontends/one", 3);
    define_circle("plugins/two", 3);
    outcome run = build_and_check();
    assert_clean(run);
    ck_assert_str_eq(run.out, "9 files keep to their layers\n");
}

static const char *const folders[] = {"core/match", "frontends/one", "plugins/games/two"};

TEST_EACH(a_circle_of_four_is_named_with_its_calls, folders) {
    define_circle(folders[_i], 4);
    define(textf("%s/outside.c", folders[_i]), "outside", "f0");
    define_circle("plugins/same_names", 3);
    outcome run = build_and_check();
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.err, replaced("4 files call each other in a circle:\n"
                                       "    @/0.c -> @/1.c (f1)\n"
                                       "    @/1.c -> @/2.c (f2)\n"
                                       "    @/2.c -> @/3.c (f3)\n"
                                       "    @/3.c -> @/0.c (f0)\n",
                                       "@", folders[_i]));
}

TEST(an_upward_call_is_named_until_its_source_is_gone) {
    define("core/host/tables/table.c", "table", "host");
    define("core/host/host.c", "host", NULL);
    assert_refused(build_and_check(), 1,
                   "upwards: core/host/tables/table.c -> core/host/host.c (host)");
    assert_clean(SHELL("rm core/host/tables/table.c"));
    assert_clean(build_and_check());
}

TEST(a_new_folder_of_the_core_needs_a_place) {
    define("core/host/extra/new.c", "fresh", NULL);
    assert_refused(build_and_check(), 1, "core/host/extra/new.c is in no layer");
}

TEST(an_unfinished_build_does_not_pass) {
    assert_refused(check(), 1, "no finished build");
    define("core/cli/main.c", "run", NULL);
    assert_clean(build_and_check());
    assert_clean(process_run("", ARGV(PARLOR_CMAKE, "--build", "build", "--target", "clean")));
    outcome run = check();
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "no finished build");
}
