/* `parlor scores` against a host, and against a test that plays one. */
#include "support/games.h"
#include "support/hosting.h"

#include <stdlib.h>
#include <unistd.h>

#define GREETING "{\"event\":\"tables\",\"tables\":[]}"

/* A host with a data folder of its own, at which ada has a score. */
static const char *host_with_a_score(void) {
    process *server =
        process_start(ARGV("env", textf("XDG_DATA_HOME=%s/far", getenv("HOME")), PARLOR_PROGRAM,
                           "serve", "--frontend", "spectator", "--listen", "0"));
    const char *where = process_address(server);
    assert_clean(
        RUN(textf("%sresign\n", circling(40)), "join", where, "2048", "--name", "ada", "--no-log"));
    WAIT_UNTIL(strstr(RUN("", "scores", "--host", where).out, "ada"));
    return where;
}

TEST(a_hosts_scores_look_like_ones_own) {
    const char *where = host_with_a_score();
    outcome run = RUN("", "scores", "2048", "--host", where, "--json");
    assert_clean(run);
    assert_field(json_array_get(parse_json(run.out), 0), "name", "ada");
    assert_contains(RUN("", "scores", where).out, "Best");
    ck_assert_str_eq(RUN("", "scores", "tictactoe", "--host", where).out, "No scores yet.\n");
    ck_assert_str_eq(RUN("", "scores", "--json").out, "[]\n");
}

TEST(a_period_asks_for_the_leaders) {
    const char *where = host_with_a_score();
    outcome run = RUN("", "scores", "--host", where, "--period", "all", "--json");
    assert_clean(run);
    assert_field(json_array_get(parse_json(run.out), 0), "place", "1");
    assert_contains(RUN("", "scores", "2048", "--host", where, "--period", "all").out, "ada");
}

TEST(refusals_name_their_cause) {
    const char *where = process_address(SERVE(NULL));
    assert_refused(RUN("", "scores", "chess", "--host", where, "--period", "all"), 1, "chess");
    assert_refused(RUN("", "scores", "chess", "--host", where), 1, "has no game 'chess'");
    assert_refused(RUN("", "scores", "a\nquit", "--host", where), 2, "name of a game");
    assert_refused(RUN("", "scores", "--host", where, "--period", "year"), 2, "period");
    assert_refused(RUN("", "scores", "--period", "week"), 2, "--host");
    assert_refused(RUN("", "scores", "chess"), 2, "unknown game");
    listener gone = listener_open();
    close(gone.fd);
    assert_refused(RUN("", "scores", gone.address), 1, "cannot connect");
}

/* Returns the link, once the question has come. */
static stream *be_asked(listener mock, const char *question) {
    stream *link = listener_accept(mock);
    stream_say(link, GREETING "\n{\"event\":\"pong\"}");
    ck_assert_str_eq(stream_until(link, question), textf("pong\nping\n%s\n", question));
    return link;
}

TEST(a_host_without_leaders_is_named_as_such) {
    listener mock = listener_open();
    process *asking = START("scores", "--host", mock.address, "--period", "today");
    stream_say(be_asked(mock, "leaders 2048 today"),
               "{\"event\":\"error\",\"code\":\"unknown-command\",\"message\":\"what?\"}");
    assert_refused(process_wait(asking), 1, "leave --period out");
}

TEST(a_hosts_words_are_printed_as_text) {
    listener mock = listener_open();
    process *asking = START("scores", "--host", mock.address, "--period", "week");
    stream_say(be_asked(mock, "leaders 2048 week"),
               "{\"event\":\"leaders\",\"leaders\":[],\"message\":\"\\u001b[2Jhi\"}");
    ck_assert_str_eq(process_wait(asking).out, "?[2Jhi\n");
}

TEST(a_host_that_hangs_up_or_says_nothing_is_an_error) {
    listener mock = listener_open();
    process *asking = START("scores", "--host", mock.address);
    stream_close(be_asked(mock, "scores"));
    assert_refused(process_wait(asking), 1, "link");
    assert_refused(RUN("", "scores", "--host", mock.address), 1, "within 10 seconds");
}
