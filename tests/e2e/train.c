/* Training, and weight files; mostly with the small network, which shares the code. */
#include "support/games.h"

#include <stdlib.h>

#define WEIGHTS DATA_FOLDER "/weights/2048-quick.weights"
#define TRAIN_QUICK "train", "2048", "--player", "quick", "--threads", "2"

static long games_in(const char *progress) {
    const char *last = strstr(progress, "Saved");
    while (*last != '%')
        last--;
    return strtol(last + 1, NULL, 10);
}

TEST(training_saves_on_an_interrupt_and_goes_on_from_there) {
    process *trainer = START(TRAIN_QUICK);
    assert_contains(stream_line(trainer->io), " left");
    outcome first = process_kill(trainer, SIGINT);
    assert_clean(first);
    assert_contains(first.out, "Stopped");

    trainer = START(TRAIN_QUICK);
    stream_line(trainer->io);
    ck_assert_int_gt(games_in(process_kill(trainer, SIGTERM).out), games_in(first.out));
    assert_contains(RUN("", TRAIN_QUICK, "--minutes", "0.01").out, "already");
    ck_assert_str_eq(SHELL("ls " DATA_FOLDER "/weights").out, "2048-quick.weights\n");

    json_t *report = parse_json(
        RUN("", "arena", "2048", "--games", "1", "--seed", "1", "--max-moves", "300", "--json")
            .out);
    assert_field(report, "reach.64", "1.0");
}

TEST(installed_weights_are_mapped_so_that_processes_share_them) {
    process *player = START(NULL);
    stream_expect(player->io, "start");
    stream_ask(player->io, "hint", "hint");
    assert_contains(SHELL(textf("grep 2048-quick.weights /proc/%d/maps", player->pid)).out,
                    " r--s ");
}

TEST(missing_weights_say_what_to_run) {
    assert_refused(RUN("", "--player", "strong", "--autoplay"), 1, "run: parlor train 2048");
    assert_refused(RUN("", "arena", "2048", "--player", "strong"), 1, "run: parlor train 2048");
    assert_refused(RUN("", "train", "tictactoe"), 2, "can be trained");
    assert_refused(RUN("", TRAIN_QUICK, "--output", "nowhere/w"), 1, "cannot write nowhere/w");
}

static void damage_weights(const char *how) {
    file_copy(PARLOR_BUILD "/share/parlor/weights/2048-quick.weights", WEIGHTS);
    ck_assert_int_eq(SHELL(textf("f=" WEIGHTS "; %s; cp $f before", how)).status, 0);
}

static const char *const damages[] = {"truncate -s 1000 $f", "truncate -s 0 $f", "echo more >> $f",
                                      "printf 'flip' | dd of=$f bs=1 seek=5000 conv=notrunc"};

TEST_EACH(damaged_weights_are_refused_and_kept, damages) {
    damage_weights(damages[_i]);
    assert_refused(RUN("", "arena", "2048"), 1, "--afresh");
    assert_field(event_at(RUN("hint\n", NULL).out, 1), "code", "unavailable");
    assert_refused(RUN("", TRAIN_QUICK), 1, "--afresh");
    assert_clean(RUN("", TRAIN_QUICK, "--afresh", "--minutes", "0.001"));
    ck_assert_int_eq(SHELL("cmp before " WEIGHTS ".damaged").status, 0);
    assert_field(event_at(RUN("hint\n", NULL).out, 1), "event", "hint");
}

TEST(damaged_weights_that_cannot_be_set_aside_are_left_and_the_cause_is_told) {
    const char *longest_name = textf("%0255d", 0);
    file_write(longest_name, "no weights");
    assert_refused(RUN("", TRAIN_QUICK, "--afresh", "--output", longest_name), 1,
                   "aside: File name too long");
    ck_assert_str_eq(file_read(longest_name), "no weights");
}

TEST(weights_from_a_newer_version_are_never_touched) {
    damage_weights("printf '\\3' | dd of=$f bs=1 seek=8 conv=notrunc");
    assert_refused(RUN("", "arena", "2048"), 1, "newer version");
    assert_refused(RUN("", TRAIN_QUICK, "--afresh"), 1, "newer version");
    ck_assert_int_eq(SHELL("cmp before " WEIGHTS).status, 0);
}

/* ThreadSanitizer would shadow its gigabyte several times over. */
#if !PARLOR_TSAN
TEST(the_large_network_trains_and_plays) {
    outcome run = RUN("", "train", "2048", "--minutes", "0.002");
    assert_clean(run);
    assert_contains(run.out, "Until then, quick is the better coach.");
    json_t *hint = event_at(RUN("hint\n", "--player", "strong").out, 1);
    assert_field(hint, "player", "strong");
    assert_field(hint, "scale", "points");
}
#endif
