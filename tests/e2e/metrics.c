/* --metrics, with Prometheus's own promtool as the judge of the format. */
#include "support/hardship.h"
#include "support/hosting.h"
#include "support/web.h"

#include <stdlib.h>

static const char *metrics_site(const process *server) {
    return between(process_announced(server, "metrics: "), "http://", "/");
}

static const char *scrape(const process *server) {
    const char *answer = web_get(metrics_site(server), "/metrics", "");
    assert_status(answer, 200);
    assert_contains(answer, "Content-Type: text/plain; version=0.0.4");
    return strstr(answer, "\r\n\r\n") + 4;
}

static double sample(const char *text, const char *name) {
    return strtod(between(text, textf("\n%s ", name), "\n"), NULL);
}

#define assert_sample(text, name, value) ck_assert_int_eq((int)sample(text, name), value)

static const char *checked_scrape(const process *server) {
    const char *text = scrape(server);
    assert_clean(process_run(text, ARGV("promtool", "check", "metrics")));
    return text;
}

TEST(the_figures_follow_play_and_pass_promtool) {
    process *server = SERVE("--metrics", "0", "--max-connections", "2");
    assert_contains(metrics_site(server), "127.0.0.1:");
    assert_sample(checked_scrape(server), "parlor_tables", 0);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2 5 3");
    stream_expect(x.io, "over");
    stream_say(x.io, "xyzzy\"");
    const char *code = field(next_named(x.io, "error"), "code");
    stream_expect(stream_connect(process_address(server), 0), "error");

    const char *text = checked_scrape(server);
    assert_sample(text, "parlor_connections", 2);
    assert_sample(text, "parlor_tables", 1);
    assert_sample(text, "parlor_moves_total{game=\"tictactoe\"}", 5);
    assert_sample(text, "parlor_games_started_total{game=\"tictactoe\"}", 1);
    assert_sample(text, "parlor_games_finished_total{game=\"tictactoe\",result=\"won\"}", 1);
    assert_sample(text, "parlor_games_finished_total{game=\"tictactoe\",result=\"draw\"}", 0);
    assert_sample(text, textf("parlor_refusals_total{code=\"%s\"}", code), 1);
    assert_sample(text, "parlor_refusals_total{code=\"connection\"}", 1);
    assert_sample(text, "parlor_skipped_events_total", 0);
    assert_sample(text, "parlor_healthy", 1);
    assert_sample(text, "parlor_build_info{version=\"" PARLOR_VERSION "\"}", 1);
    ck_assert(sample(text, "process_resident_memory_bytes") > 1e6);
    assert_lacks(text, "xyzzy");
    assert_lacks(text, x.table);
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
}

TEST(a_stalled_loop_shows_as_lag) {
    process *server = SERVE("--metrics", "0");
    WAIT_UNTIL(sample(scrape(server), "parlor_loop_lag_seconds_count") > 0);
    process_freeze(server);
    double stopped = now_milliseconds();
    WAIT_UNTIL(now_milliseconds() > stopped + 400);
    ck_assert_int_eq(kill(server->pid, SIGCONT), 0);
    WAIT_UNTIL(sample(scrape(server), "parlor_loop_lag_seconds_sum") > 0.25);
    const char *text = scrape(server);
    ck_assert(sample(text, "parlor_loop_lag_seconds_bucket{le=\"0.1\"}") <
              sample(text, "parlor_loop_lag_seconds_count"));
}

TEST(trouble_with_storage_names_the_plugin) {
    make_data_read_only();
    process *server = SERVE("--metrics", "0");
    WAIT_UNTIL(strstr(scrape(server), "parlor_storage_healthy{plugin=\"logger\"} 0\n"));
    assert_sample(scrape(server), "parlor_healthy", 0);
}

TEST(only_metrics_are_served_and_only_there) {
    process *server = SERVE("--metrics", "0", "--http", "0");
    const char *site = metrics_site(server);
    assert_status(web_get(web_site(server), "/metrics", ""), 404);
    assert_status(web_get(site, "/", ""), 404);
    assert_status(web_get(site, "/metrics?x=1", ""), 200);
    assert_status(web_exchange(site, "POST /metrics HTTP/1.0\r\n\r\n"), 405);
    assert_status(web_get(site, "/metrics", textf("Cookie: %s\r\n", repeated("x", 8200))), 431);
    ck_assert(str_ends_with(web_exchange(site, "HEAD /metrics HTTP/1.0\r\n\r\n"), "\r\n\r\n"));
}

TEST(idle_connections_neither_keep_a_scraper_out_nor_the_host_in) {
    process *server = SERVE("--metrics", "0");
    stream *first = stream_connect(metrics_site(server), 0);
    for (int i = 0; i < 20; i++)
        stream_connect(metrics_site(server), 0);
    ck_assert_str_eq(stream_rest(first), "");
    assert_sample(scrape(server), "parlor_healthy", 1);
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
}

TEST(the_flag_changes_nothing_for_the_other_servers) {
    file_write(CONFIG_FILE, textf("listen = 0\nhttp = %s\n", listener_open().address));
    outcome run = RUN("", "serve", "--metrics", "0");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "already in use");
    file_write(CONFIG_FILE, "listen = 0\nhttp = 0\nmetrics = 0\n");
    process *server = START("serve");
    assert_status(web_get(web_site(server), "/", ""), 200);
    guest_arrive(server, "ada");
    assert_sample(scrape(server), "parlor_connections", 1);
    assert_clean(RUN("left\n", "--seed", "1"));
}

TEST(a_busy_port_or_a_bad_setting_is_an_error) {
    assert_refused(process_wait(SERVE("--metrics", listener_open().address)), 1, "--metrics");
    assert_refused(process_wait(SERVE("--metrics", "localhost")), 2, "has no port");
    assert_refused(RUN("", "--metrics", "0"), 2, "parlor serve");
}
