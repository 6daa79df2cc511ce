/* What a game costs while the player thinks: wake-ups of any thread, and memory. */
#include "support/figures.h"
#include "support/games.h"
#include "support/terminal.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

enum { SETTLING_SECONDS = 2, IDLE_SECONDS = 20 };

static long context_switches(pid_t pid) {
    DIR *threads = opendir(textf("/proc/%d/task", pid));
    ck_assert_ptr_nonnull(threads);
    long total = 0;
    for (struct dirent *entry; (entry = readdir(threads));) {
        pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        if (thread)
            total += process_figure(thread, "voluntary_ctxt_switches") +
                     process_figure(thread, "nonvoluntary_ctxt_switches");
    }
    closedir(threads);
    return total;
}

static void report_idle(const char *what, pid_t pid) {
    sleep(SETTLING_SECONDS);
    long before = context_switches(pid);
    ck_assert_int_gt(before, 0);
    sleep(IDLE_SECONDS);
    report(what, "%ld wake-ups in %d s, peak %.1f MB resident", context_switches(pid) - before,
           IDLE_SECONDS, (double)process_figure(pid, "VmHWM") * 1024 / 1e6);
}

TEST(on_a_terminal) {
    terminal *t = PLAY("--seed", "1", "--listen", "0");
    await_text(t, "Playing Game");
    terminal_type(t, repeated(ARROW_LEFT ARROW_UP ARROW_RIGHT ARROW_DOWN, 10));
    WAIT_UNTIL(log_count() == 1 && count_of(file_read(only_log()), "\n") > 30);
    report_idle("tty, logger, scores, spectator", t->pid);
    terminal_quit(t);
}

TEST(with_watchers) {
    process *player = START("--seed", "1", "--listen", "0");
    stream_expect(player->io, "start");
    for (int i = 0; i < 100; i++)
        stream_expect(stream_connect(process_address(player), 0), "state");
    make_moves(player, 40);
    report_idle("stdio, logger, scores, 100 watchers", player->pid);
}
