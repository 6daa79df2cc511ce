/* Each limit of the protocol at its bound, just past it and hugely past it, in capped memory and
 * time. What is huge here is larger than that memory. */
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"
#include "support/web.h"

#include <errno.h>
#include <parlor/service.h>
#include <sys/socket.h>

enum { COMMAND = 4096, NAME = 32 };

/* Under sanitizers there is no cap to exceed, and reading is slow. */
static size_t huge_size(void) {
    return (size_t)(*PARLOR_SANITIZE ? 16 : 128) << 20;
}

static const char *huge_run_of(char character) {
    return textf("head -c %zu /dev/zero | tr '\\0' '%c'", huge_size(), character);
}

static const char *padded(const char *text, int length) {
    return textf("%*s", length, text);
}

/* Sends one endless line, until the other side has had enough. Returns whether it had. */
static bool flood(const stream *s) {
    const char *mebibyte = repeated("x", 1 << 20);
    for (size_t sent = 0; sent < huge_size();) {
        ssize_t count = send(s->to, mebibyte, 1 << 20, 0);
        if (count < 0 && errno != EAGAIN)
            return true;
        sent += (size_t)MAX(count, 0);
    }
    return false;
}

TEST(a_command_on_standard_input) {
    outcome run = RUN_CAPPED(
        textf("%s\r\n%s\nlegal\n", padded("legal", COMMAND), padded("legal", COMMAND + 1)), NULL);
    assert_clean(run);
    assert_events(run.out, "start legal error legal");
    ck_assert_str_eq(column(run.out, "code"), "limit");

    run = SHELL_CAPPED(textf("{ %s; echo; echo legal; } | \"$0\"", huge_run_of('x')));
    assert_clean(run);
    assert_events(run.out, "start error legal");
}

static const char *const hosts[] = {"2048", "serve"};

TEST_EACH(a_command_on_a_socket, hosts) {
    process *host = START_CAPPED(hosts[_i], "--frontend", "spectator", "--listen", "0");
    stream *s = stream_connect(process_address(host), 0);
    stream_event(s);
    stream_ask(s, padded("list", COMMAND), "tables");
    ck_assert_str_eq(refusal_of(s, padded("list", COMMAND + 1)), "limit");
    ck_assert_str_eq(stream_rest(s), "");

    flood(stream_connect(process_address(host), 0));
    s = stream_connect(process_address(host), 0);
    stream_event(s);
    stream_ask(s, "list", "tables");
    ck_assert_int_eq(process_kill(host, SIGTERM).status, 0);
}

TEST(a_command_from_a_browser) {
    process *host = START_CAPPED("serve", "--frontend", "web", "--http", "0");
    stream *tab = tab_connect(web_site(host), "/ws");
    tab_ask(tab, padded("list", COMMAND), "tables");
    assert_field(tab_ask(tab, padded("list", COMMAND + 1), "error"), "code", "limit");

    tab = tab_connect(web_site(host), "/ws");
    static const char huge_frame[] = "\x81\xFF\0\0\0\0\x10\0\0\0\0\0\0\0";
    stream_write(tab, huge_frame, sizeof huge_frame - 1);
    flood(tab);
    tab_ask(tab_connect(web_site(host), "/ws"), "list", "tables");
    ck_assert_int_eq(process_kill(host, SIGTERM).status, 0);
}

static const char *const readers[] = {"verify", "review", "replay --speed max"};

static outcome read_with_line_of(const char *reader, const char *log, int length) {
    const char *second = line_of(log, 2);
    file_write("long.jsonl", replaced(log, second, padded(second, length + 1)));
    return SHELL_CAPPED(textf("exec \"$0\" %s long.jsonl", reader));
}

TEST_EACH(a_line_of_a_log, readers) {
    const char *log = record_sample();
    assert_clean(read_with_line_of(readers[_i], log, PARLOR_MAX_LINE));
    assert_refused(read_with_line_of(readers[_i], log, PARLOR_MAX_LINE + 1), 1,
                   "long.jsonl:2: the line is longer than 64 KiB");
    assert_refused(SHELL_CAPPED(textf("{ head -n 2 game.jsonl; %s; } | \"$0\" %s -",
                                      huge_run_of('['), readers[_i])),
                   1, "standard input:3: the line is longer than 64 KiB");
    assert_refused(SHELL_CAPPED(textf("exec \"$0\" %s /dev/zero", readers[_i])), 1, "binary data");
}

TEST(a_line_from_a_host) {
    const char *lines = RUN("state\nright\n", "--board", "2,0,0,0" EMPTY_ROWS).out;
    for (int huge = 0; huge < 2; huge++) {
        listener host = listener_open();
        process *viewer = START_CAPPED("watch", host.address);
        stream *link = listener_accept(host);
        stream_write(link, padded(line_of(lines, 2), PARLOR_MAX_LINE + 1), PARLOR_MAX_LINE + 1);
        stream_expect(viewer->io, "state");
        if (huge)
            ck_assert(flood(link));
        else
            stream_write(link, padded(line_of(lines, 3), PARLOR_MAX_LINE + 2), PARLOR_MAX_LINE + 2);
        assert_refused(process_wait(viewer), 1, ":2: the line is longer than 64 KiB");
    }
}

static const char *const letters[] = {"a", "é", "語", "🂡"};

TEST_EACH(a_name_is_counted_in_characters, letters) {
    const char *longest = repeated(letters[_i], NAME), *longer = repeated(letters[_i], NAME + 1);
    outcome run = RUN_CAPPED(circling(20), "--name", longest, "--seed", "1");
    assert_clean(run);
    assert_holds(only_log());
    assert_contains(RUN_CAPPED("", "scores", "--json").out, longest);
    assert_refused(RUN_CAPPED("", "--name", longer), 2, "32");
    assert_refused(RUN_CAPPED("", "--name", repeated(letters[_i], 30000)), 2, "32");
    assert_refused(RUN_CAPPED(replaced(run.out, longest, longer), "verify", "-"), 1, "32");

    guest g =
        guest_arrive(START_CAPPED("serve", "--frontend", "spectator", "--listen", "0"), longest);
    ck_assert_str_eq(refusal_of(g.io, textf("name %s", longer)), "bad-option");
    ck_assert_str_eq(refusal_of(g.io, textf("name %s", repeated(letters[_i], 1000))), "bad-option");
}

TEST(a_log_may_be_larger_than_memory) {
    const char *log = RUN(circling(1000), "--size", "8", "--seed", "1", "--no-log").out;
    file_write("game.jsonl",
               replaced(log, "\n", textf("\n%s", padded("\n", (int)(huge_size() >> 14)))));
    ck_assert_uint_gt(file_size("game.jsonl"), huge_size() / 16);
    outcome run = SHELL_CAPPED("yes game.jsonl | head -n 16 | xargs cat | \"$0\" verify -");
    assert_clean(run);
    assert_contains(run.out, "ok, 16 games, 16000 moves");
}

TEST(a_seed_has_64_bits) {
    assert_contains(RUN_CAPPED("", "--seed", "18446744073709551615").out,
                    "\"18446744073709551615\"");
    assert_refused(RUN_CAPPED("", "--seed", "18446744073709551616"), 2, "seed");
    assert_refused(RUN_CAPPED("", "--seed", repeated("9", 100000)), 2, "seed");
}

TEST(a_board_has_3_to_8_rows_of_tiles_up_to_2_to_the_30) {
    assert_clean(RUN_CAPPED("", "--size", "3"));
    assert_clean(RUN_CAPPED("", "--size", "8"));
    for (const char *const *size = ARGV("2", "9", "4294967300"); *size; size++)
        assert_refused(RUN_CAPPED("", "--size", *size), 2, "size");
    assert_clean(RUN_CAPPED("left\n", "--board", "1073741824,1073741824,0,0" EMPTY_ROWS));
    assert_refused(RUN_CAPPED("", "--board", "2147483648,0,0,0" EMPTY_ROWS), 2,
                   "row 1: '2147483648'");
    file_write("tall", repeated("2,0,0,0\n", 100000));
    assert_refused(RUN_CAPPED("", "--board", "@tall"), 2, "100000 rows");
    file_write("wide", repeated("2,", 400000));
    assert_refused(RUN_CAPPED("", "--board", "@wide"), 2, "400000 values");
    assert_refused(RUN_CAPPED("", "--board", "@/dev/zero"), 2, "larger than 1 MiB");
}
