/* Past a cap one client gets `limit`, and the others notice nothing. */
#include "support/games.h"
#include "support/hosting.h"

#include "host/loop/limits.h"
#include "kit/io/address.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <sys/socket.h>

static void assert_turned_away(stream *s) {
    assert_field(next_named(s, "error"), "code", "limit");
    ck_assert_str_eq(stream_rest(s), "");
}

TEST(connections_are_capped_and_room_returns) {
    process *server = SERVE("--max-connections", "2", "--max-per-address", "1");
    guest first = guest_arrive(server, "a");
    guest second = guest_arrive(server, "b"); /* loopback is exempt from the cap per address */
    assert_turned_away(stream_connect(process_address(server), 0));
    stream_ask(first.io, "quit", "bye");
    guest_arrive(server, "c");
    assert_field(stream_ask(second.io, "stats", "stats"), "connections", "2");
}

static const char *group_of(int family, const char *text) {
    struct sockaddr_storage peer = {.ss_family = (sa_family_t)family};
    inet_pton(family, text,
              family == AF_INET ? (void *)&((struct sockaddr_in *)&peer)->sin_addr
                                : (void *)&((struct sockaddr_in6 *)&peer)->sin6_addr);
    char group[ADDRESS_TEXT];
    address_group(&peer, group);
    return textf("%s", group);
}

/* No packet is sent: the addresses are only counted. */
TEST(an_address_or_an_ipv6_network_has_its_own_cap) {
    limits l = {.connections = 10, .per_address = 1};
    parlor_error error;
    ck_assert_int_eq(limits_admit(&l, group_of(AF_INET, "192.0.2.1"), &error), 0);
    ck_assert_int_eq(limits_admit(&l, group_of(AF_INET, "192.0.2.1"), &error), PARLOR_EFULL);
    ck_assert_int_eq(limits_admit(&l, group_of(AF_INET, "192.0.2.2"), &error), 0);
    ck_assert_int_eq(limits_admit(&l, group_of(AF_INET6, "2001:db8::1"), &error), 0);
    ck_assert_int_eq(limits_admit(&l, group_of(AF_INET6, "2001:db8::2"), &error), PARLOR_EFULL);
    limits_release(&l, "192.0.2.1");
    ck_assert_int_eq(limits_admit(&l, "192.0.2.1", &error), 0);
    ck_assert_str_eq(group_of(AF_INET6, "::ffff:127.0.0.1"), "");
    limits_free(&l);
}

TEST(tables_are_capped_in_all_and_for_each_connection) {
    process *server = SERVE("--max-tables", "3", "--max-tables-per-connection", "2");
    guest greedy = guest_arrive(server, "greedy");
    stream_say(greedy.io, "new 2048\nnew 2048\nnew 2048");
    assert_contains(field(next_named(greedy.io, "error"), "message"), "one connection");
    guest other = guest_arrive(server, "other");
    guest_sit(&other, "new 2048");
    ck_assert_str_eq(refusal_of(guest_arrive(server, "late").io, "new 2048"), "limit");
    stream_say(other.io, "resign\nnew tictactoe"); /* a finished table makes way */
    next_named(other.io, "seat");
}

TEST(a_flood_of_commands_is_refused_one_by_one) {
    process *server = SERVE("--max-commands", "5");
    guest flooder = guest_arrive(server, "flooder");
    stream_say(flooder.io, textf("%sping", repeated("stats\n", 2000)));
    const char *answers = stream_until(flooder.io, "pong");
    ck_assert_uint_eq(count_of(answers, "\n"), 2001);
    ck_assert_uint_gt(count_of(answers, "\"limit\""), 1500);
    stream_ask(guest_arrive(server, "calm").io, "stats", "stats");
    ck_assert_uint_eq(count_of(process_errors(server), "too many commands"), 1);
}

TEST(a_long_line_or_an_http_request_ends_the_connection) {
    process *server = SERVE("--max-line", "64");
    guest g = guest_arrive(server, "a");
    stream_say(g.io, repeated("x", 65));
    assert_turned_away(g.io);
    g = guest_arrive(server, "b");
    stream_say(g.io, "POST / HTTP/1.1\r\nHost: x\r\n\r\nnew 2048");
    assert_lacks(stream_rest(g.io), "\"seat\"");
}

TEST(a_connection_at_no_table_times_out_and_a_watcher_does_not) {
    process *server = SERVE("--idle-connection", "1");
    guest player = guest_arrive(server, "ada");
    guest_sit(&player, "new 2048");
    guest watcher = guest_arrive(server, "fan");
    stream_ask(watcher.io, textf("watch %s", player.table), "state");
    assert_turned_away(guest_arrive(server, "idler").io);
    stream_ask(watcher.io, "ping", "pong");
}

TEST(one_who_sends_and_never_reads_is_soon_not_read_either) {
    process *server = SERVE("--max-commands", "1000000");
    stream *deaf = stream_connect(process_address(server), 4096);
    guest calm = guest_arrive(server, "calm");
    const char *burst = repeated("help\n", 1000);
    size_t sent = 0;
    for (int refused = 0; refused < 50; stream_ask(calm.io, "ping", "pong")) {
        ssize_t count = send(deaf->to, burst, strlen(burst), MSG_DONTWAIT);
        refused = count < 0 ? refused + 1 : 0;
        sent += (size_t)MAX(count, 0);
        ck_assert_uint_lt(sent, 64 << 20);
    }
    /* Answering all that was sent would take 250 bytes for each byte. */
    ck_assert_uint_lt((size_t)process_figure(server->pid, "VmRSS") * 1024, sent * 125);
}

TEST(skipped_events_are_counted) {
    process *server = SERVE("--max-commands", "1000000", "--no-log");
    guest player = guest_arrive(server, "ada");
    guest_sit(&player, "new 2048 size=8");
    stream *slow = stream_connect(process_address(server), 4096);
    stream_say(slow, textf("watch %s", player.table));
    next_named(slow, "state");
    stream_say(player.io, textf("%sstats", circling(6000)));
    ck_assert_int_gt(json_number_at(next_named(player.io, "stats"), "skipped"), 3000);
    assert_clean(
        RUN(strstr(stream_until(slow, "\"state\""), "{\"event\":\"state\""), "verify", "-"));
}

TEST(running_out_of_descriptors_turns_newcomers_away) {
    process *server = process_start(
        ARGV("sh", "-c", "ulimit -n 64; exec \"$0\" serve --frontend spectator --listen 0",
             PARLOR_PROGRAM));
    guest first = guest_arrive(server, "first");
    const char *greeting = "tables";
    for (int i = 0; i < 64 && str_equal(greeting, "tables"); i++)
        greeting = field(stream_event(stream_connect(process_address(server), 0)), "event");
    ck_assert_str_eq(greeting, "error");
    guest_sit(&first, "new 2048");
    stream_say(first.io, circling(4));
    next_named(first.io, "move");
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    assert_contains(hosted_logs(), "[\"first\"]");
}

TEST(computers_that_think_for_ever_hold_up_no_person) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    process *server = SERVE(NULL);
    for (int i = 0; i < 8; i++) {
        guest g = guest_arrive(server, "tempter");
        guest_sit(&g, "new tictactoe vs=ponder side=o");
    }
    WAIT_UNTIL(file_exists("thinking"));
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2 5 3");
    WAIT_UNTIL(count_of(hosted_logs(), "\"over\"") == 1);
    stream_say(x.io, "scores");
    assert_contains(field(next_named(x.io, "scores"), "scores"), "ada");
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
}

TEST(names_are_text) {
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, "a");
    const char *overriding = textf("a\xE2\x80%c", 0xAE);
    for (const char *const *name = ARGV("\033[2J", overriding, "\xFF", ""); *name; name++)
        ck_assert_str_eq(refusal_of(g.io, textf("name %s", *name)), "bad-option");
}

TEST(wrong_flags_are_explained) {
    assert_refused(RUN("", "serve", "--hold", "0"), 2, "--hold must be a whole number");
    assert_refused(RUN("", "serve", "--frontend", "stdio"), 2, "parlor join");
    assert_refused(RUN("", "--hold", "5"), 2, "does not apply");
    assert_refused(process_wait(SERVE("--log", "all.jsonl")), 2, "a log for each game");
}

TEST(watchers_behind_a_closing_table_share_its_backlog_and_miss_nothing) {
    process *server = SERVE("--max-commands", "1000000", "--no-log", "--no-scores");
    guest player = guest_arrive(server, "ada");
    guest_sit(&player, "new 2048 size=8");
    stream *slow[100];
    for (size_t i = 0; i < COUNT_OF(slow); i++) {
        stream_say(slow[i] = stream_connect(process_address(server), 4096),
                   textf("watch %s", player.table));
        next_named(slow[i], "state");
    }
    stream_say(player.io, textf("%sping", circling(2500)));
    const char *played = stream_until(player.io, "pong");
    long before = process_figure(server->pid, "VmRSS");
    stream_say(player.io, "leave");
    next_named(player.io, "ok");
    /* A copy for each would be 100 times what was played. */
    ck_assert_int_lt((process_figure(server->pid, "VmRSS") - before) * 1024,
                     10 * (long)strlen(played));
    const char *seen = stream_until(slow[0], "\"closed\"");
    ck_assert_uint_eq(count_of(seen, "\"move\":"), count_of(played, "\"move\":"));
    stream_say(slow[0], "ping");
    next_named(slow[0], "pong");
}
