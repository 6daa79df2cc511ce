/* The first frame of a long game on 8x8 that is continued, after which undo must still reach back.
 */
#include "support/figures.h"
#include "support/first_frame.h"
#include "support/games.h"

#include <stdlib.h>

enum { RUNS = 11, UNDOS = 1000 };

static const size_t lengths[] = {10000, 100000};

static void write_moves(size_t count) {
    file_write("commands", circling(count));
}

static void play_with(const char *flags) {
    assert_clean(SHELL(textf("exec \"$0\" --seed 1 --size 8 %s < commands > /dev/null", flags)));
}

static void assert_undo_intact(const char *log, const char *flag, size_t moves) {
    outcome run = RUN(repeated("undo\n", UNDOS), "--resume", flag);
    assert_clean(run);
    int64_t before = json_number_at(event_at(run.out, 0), "ply");
    ck_assert_int_gt(before, (int64_t)moves * 99 / 100); /* a few were illegal */
    ck_assert_uint_eq(count_of(run.out, "{\"event\":\"undo\""), UNDOS);
    ck_assert_int_eq(json_number_at(event_at(run.out, -1), "ply"), before - UNDOS);
    assert_holds(log);
}

/* `before`, unless it is NULL, is called before each start. */
static void report_resuming(size_t moves, const char *how, void (*before)(void), const char *flag) {
    double samples[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        if (before)
            before();
        samples[i] = VISIT("--resume", flag).to_frame;
    }
    report_milliseconds(textf("%zu moves, %s", moves, how), samples, RUNS);
}

TEST_EACH(after_quitting, lengths) {
    write_moves(lengths[_i]);
    play_with("");
    report_resuming(lengths[_i], "after quitting", NULL, NULL);
    assert_undo_intact(only_log(), NULL, lengths[_i]);
}

static void play_and_kill(void) {
    process *player = START("--resume");
    stream_expect(player->io, "state");
    size_t size = file_size(only_log());
    make_moves(player, 20);
    WAIT_UNTIL(file_size(only_log()) > size);
    process_kill(player, SIGKILL);
}

TEST_EACH(after_a_kill, lengths) {
    write_moves(lengths[_i]);
    play_with("");
    report_resuming(lengths[_i], "after a kill", play_and_kill, NULL);
    assert_undo_intact(only_log(), NULL, lengths[_i]);
}

static void forget_index(void) {
    assert_clean(SHELL("rm -f " DATA_FOLDER "/scores.db*"));
}

/* Parlor 1.0 wrote the same lines without these two fields, and kept no index. */
TEST_EACH(from_version_1_0, lengths) {
    write_moves(lengths[_i]);
    play_with("");
    assert_clean(SHELL("sed -Ei 's/\"id\":\"[^\"]*\",//; s/\"ply\":[0-9]*,//' " LOGS_FOLDER "/*"));
    report_resuming(lengths[_i], "a log of 1.0, no index", forget_index, NULL);
    report_resuming(lengths[_i], "a log of 1.0, again", NULL, NULL);
    assert_undo_intact(only_log(), NULL, lengths[_i]);
}

TEST_EACH(from_a_named_log, lengths) {
    write_moves(lengths[_i]);
    play_with("--log game.jsonl");
    report_resuming(lengths[_i], "--log FILE --resume", NULL, "--log=game.jsonl");
    assert_undo_intact("game.jsonl", "--log=game.jsonl", lengths[_i]);
}
