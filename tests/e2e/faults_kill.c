/* kill -9 at seeded moments. Each run's number is its seed. */
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"

#include "kit/disk/files.h"

#include <unistd.h>

static unsigned drawn(int run, uint64_t which, unsigned below) {
    return (unsigned)(split_mix((uint64_t)run, which) % below);
}

static void send_then_kill(process *victim, stream *to, const char *commands, unsigned delay) {
    stream_write(to, commands, strlen(commands));
    usleep(delay);
    ck_assert_int_eq(process_kill(victim, SIGKILL).status, 128 + SIGKILL);
}

static const char *newest_log(void) {
    file_list logs = list_files(LOGS_FOLDER, ".jsonl", NEWEST_FIRST);
    const char *path = textf("%s", logs.items[0].path);
    file_list_free(&logs);
    return path;
}

static void assert_resumes(const char *path, const char *const *argv) {
    json_t *last = event_at(whole_lines(path), -1);
    outcome run = process_run("", argv);
    ck_assert_msg(run.status == 0, "%s", run.err);
    bool ended = str_equal(field(last, "event"), "over");
    if (str_equal(field(last, "event"), "start") &&
        str_equal(field(event_at(run.out, 0), "event"), "start"))
        return; /* a game without a move has nothing to lose */
    assert_field(event_at(run.out, 0), "event", ended ? "start" : "state");
    if (!ended)
        ck_assert_str_eq(board_of(event_at(run.out, 0)), board_of(last));
}

static void assert_logs_hold(const char *folder) {
    outcome run = SHELL(textf("exec \"$0\" verify %s/*.jsonl", folder));
    ck_assert_msg(run.status == 0, "%s", run.err);
}

static void assert_nothing_is_lost(void) {
    int64_t reached = 0;
    for (size_t i = 0; i < log_count(); i++) {
        int64_t score = highest_score(whole_lines(log_path(i)));
        reached = MAX(reached, score);
    }
    if (log_count()) {
        assert_logs_hold(LOGS_FOLDER);
        /* These differ if one game's last lines were written after the next game's first. */
        const char *written_last = newest_log(), *begun_last = log_path(log_count() - 1);
        assert_resumes(written_last, ARGV(PARLOR_PROGRAM, "--resume"));
        if (!str_equal(written_last, begun_last))
            assert_resumes(begun_last, ARGV(PARLOR_PROGRAM, "--resume", "--log", begun_last));
    }
    ck_assert_int_ge(stored_best(), reached);
    assert_lacks(SHELL("ls -R data").out, "scores.db.damaged");
}

static process *start_playing(int run) {
    return START("--seed", textf("%d", run), "--size", run % 2 ? "3" : "4");
}

TEST_TIMES(while_playing, 130) {
    process *player = start_playing(_i);
    stream_expect(player->io, "start");
    make_moves(player, 1 + (int)drawn(_i, 0, 8));
    const char *games = repeated(textf("%snew\n", circling(20 + drawn(_i, 1, 120))), 3);
    send_then_kill(player, player->io, games, drawn(_i, 2, 4000));
    ck_assert_uint_gt(log_count(), 0);
    assert_nothing_is_lost();
}

TEST_TIMES(in_the_middle_of_new, 40) {
    process *player = start_playing(_i);
    stream_expect(player->io, "start");
    send_then_kill(player, player->io, textf("%snew\n", circling(12)), drawn(_i, 0, 1200));
    assert_nothing_is_lost();
}

TEST_TIMES(while_starting_or_resuming, 20) {
    if (_i % 2)
        assert_clean(RUN(circling(12), "--seed", "1"));
    process *player = START("--resume");
    send_then_kill(player, player->io, circling(12), drawn(_i, 0, 12000));
    assert_nothing_is_lost();
}

TEST_TIMES(while_serving, 10) {
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048 size=6");
    stream_say(g.io, circling(4));
    WAIT_UNTIL(*hosted_logs());
    send_then_kill(server, g.io, circling(200), drawn(_i, 0, 4000));
    assert_logs_hold(DATA_FOLDER "/hosted");

    server = SERVE(NULL);
    guest back = guest_arrive(server, "ada");
    guest_sit(&back, textf("rejoin %s", g.token));
    json_t *last = event_at(hosted_logs(), -1);
    ck_assert_str_eq(board_of(stream_expect(back.io, "state")), board_of(last));
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    ck_assert_int_ge(stored_best(), json_number_at(last, "score"));
}
