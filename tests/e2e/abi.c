/* Today's plugin headers keep the promises of every release, and the check for that can fail. */
#include "support/test.h"

#include <glob.h>

#define CHECK_ABI PARLOR_SOURCE "/.ci/check-abi"
#define FIRST_RELEASE PARLOR_SOURCE "/tests/releases/1.0/include"

TEST(the_headers_agree_with_every_release) {
    glob_t releases;
    ck_assert_int_eq(glob(PARLOR_SOURCE "/tests/releases/*/include", 0, NULL, &releases), 0);
    for (size_t i = 0; i < releases.gl_pathc; i++)
        assert_clean(
            process_run("", ARGV(CHECK_ABI, releases.gl_pathv[i], PARLOR_SOURCE "/core/include")));
    globfree(&releases);
}

typedef struct edit {
    const char *header, *old, *fresh;
    const char *complaint;
} edit;

static void apply(edit e) {
    const char *path = textf("include/parlor/%s", e.header);
    file_write(path, replaced(file_read(path), e.old, e.fresh));
}

static void begin_next_version(void) {
    assert_clean(SHELL("cp -r '" FIRST_RELEASE "' include && chmod -R u+w include"));
    apply((edit){"plugin.h", "PARLOR_ABI_MINOR 0", "PARLOR_ABI_MINOR 1", NULL});
}

static outcome check_against(const char *released) {
    return process_run("", ARGV(CHECK_ABI, released, "include"));
}

static void assert_caught(outcome run, const char *complaint) {
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, complaint);
}

static const edit breaks[] = {
    {"game.h", "} parlor_view;", "int more; } parlor_view;", "the size of parlor_view was"},
    {"player.h", "} parlor_question;", "int more; } parlor_question;", "parlor_question is frozen"},
    /* These two fit into padding, so that no size or offset changes. */
    {"table.h", "} parlor_seat;", "bool more; } parlor_seat;", "parlor_seat is frozen"},
    {"table.h", "bool hosted;", "bool hosted, more;", "gained more elsewhere than at its end"},
    {"game.h", "PARLOR_WON, PARLOR_LOST", "PARLOR_LOST, PARLOR_WON",
     "PARLOR_WON was 1, and is now 2"},
    {"game.h", "PARLOR_BAD }", "PARLOR_BAD, PARLOR_ODD = 1 }", "gained PARLOR_ODD elsewhere"},
    {"service.h", "UNDO = 1 << 2", "UNDO = 1 << 20", "PARLOR_MAY_UNDO was 4, and is now 1048576"},
    {"plugin.h", "EFULL = -4", "EFULL = -7", "PARLOR_EFULL was -4, and is now -7"},
    {"plugin.h", "ABI_MAJOR 1", "ABI_MAJOR 2", "PARLOR_ABI_MAJOR was 1, and is now 2"},
    {"table.h", "int64_t points;", "double points;", "parlor_event.points was 8 bytes"},
    {"game.h", "typedef int16_t", "typedef uint16_t", "the type parlor_move was"},
    {"game.h", "status[48]", "status[47]", "parlor_view.status was 48 bytes"},
    {"service.h", "uint64_t missed", "uint32_t missed", "parlor_host.skip was"},
    {"table.h", "int64_t points;", "", "parlor_event.points is gone"},
    {"plugin.h", "const struct parlor_player *", "const void *", "parlor_plugin.player was"},
    {"game.h", "typedef struct parlor_view", "/* May grow. */ typedef struct parlor_view",
     "parlor_view was released frozen"},
};

TEST_EACH(a_broken_promise_is_named, breaks) {
    begin_next_version();
    apply(breaks[_i]);
    assert_caught(check_against(FIRST_RELEASE), breaks[_i].complaint);
}

TEST(two_callbacks_of_one_type_cannot_swap) {
    begin_next_version();
    apply((edit){"service.h", "(*warn)", "(*swapped)", NULL});
    apply((edit){"service.h", "(*fail)", "(*warn)", NULL});
    apply((edit){"service.h", "(*swapped)", "(*fail)", NULL});
    outcome run = check_against(FIRST_RELEASE);
    assert_caught(run, "parlor_host.warn was");
    assert_caught(run, "parlor_host.fail was");
    ck_assert_uint_eq(count_of(run.err, "\n"), 2);
}

TEST(growth_at_the_end_takes_a_new_minor_version) {
    begin_next_version();
    apply((edit){"table.h", "} parlor_event;", "int more; } parlor_event;", NULL});
    apply((edit){"game.h", "PARLOR_BAD }", "PARLOR_BAD, PARLOR_ODD }", NULL});
    assert_clean(check_against(FIRST_RELEASE));
    apply((edit){"plugin.h", "PARLOR_ABI_MINOR 1", "PARLOR_ABI_MINOR 0", NULL});
    assert_caught(check_against(FIRST_RELEASE), "gained more without a new PARLOR_ABI_MINOR");
}

TEST(a_later_release_says_itself_which_structs_may_grow) {
    begin_next_version();
    apply((edit){"table.h", "#endif",
                 "/* May grow. */\ntypedef struct parlor_open { int a; } parlor_open;\n"
                 "typedef struct parlor_shut { int a; } parlor_shut;\n#endif",
                 NULL});
    assert_clean(SHELL("cp -r include released"));
    apply((edit){"plugin.h", "PARLOR_ABI_MINOR 1", "PARLOR_ABI_MINOR 2", NULL});
    apply((edit){"table.h", "} parlor_open;", "int b; } parlor_open;", NULL});
    assert_clean(check_against("released"));
    apply((edit){"table.h", "} parlor_shut;", "int b; } parlor_shut;", NULL});
    assert_caught(check_against("released"), "parlor_shut is frozen");
}
