/* `parlor join`, `watch` and `scores` at the address of a site: directly, and through Debian's
 * nginx with TLS on loopback. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/ports.h"
#include "support/terminal.h"
#include "support/web.h"

#include <stdlib.h>

static process *serve_site(const char *http) {
    return START("serve", "--frontend", "spectator,web", "--listen", "0", "--http", http);
}

/* Makes NAME.pem and NAME.key. */
static void make_certificate(const char *name, const char *subject) {
    outcome made =
        process_run("", ARGV("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                             "ec_paramgen_curve:P-256", "-nodes", "-days", "1", "-subj", "/CN=test",
                             "-addext", textf("subjectAltName=%s", subject), "-keyout",
                             textf("%s.key", name), "-out", textf("%s.pem", name)));
    ck_assert_int_eq(made.status, 0);
}

static process *start_nginx(const char *port, const char *certificate, const char *locations) {
    file_write("nginx.conf",
               textf("daemon off; master_process off; pid nginx.pid; events {}\n"
                     "http { access_log access.log; client_body_temp_path body;\n"
                     "proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi;\n"
                     "scgi_temp_path scgi; server { listen 127.0.0.1:%s ssl http2;\n"
                     "ssl_certificate %s.pem; ssl_certificate_key %s.key;\n%s}}\n",
                     port, absolute(certificate), absolute(certificate), locations));
    process *nginx = process_start(
        ARGV("/usr/sbin/nginx", "-p", absolute("."), "-c", "nginx.conf", "-e", "stderr"));
    WAIT_UNTIL(is_listening(port) || strstr(process_errors(nginx), "emerg"));
    assert_lacks(process_errors(nginx), "emerg");
    return nginx;
}

static const char *passing(const char *path, const process *server) {
    return textf("location %s { proxy_pass http://%s/; proxy_http_version 1.1;\n"
                 "proxy_set_header Host $host; proxy_set_header Upgrade $http_upgrade;\n"
                 "proxy_set_header Connection $http_connection; }\n",
                 path, web_site(server));
}

/* Returns the port of a proxy whose certificate for `subject` is trusted. */
static const char *start_proxy(const char *subject, const char *locations) {
    const char *port = free_port();
    make_certificate("site", subject);
    setenv("SSL_CERT_FILE", absolute("site.pem"), 1);
    start_nginx(port, "site", locations);
    return port;
}

static const char *secure_site(const process *server) {
    return textf("https://localhost:%s", start_proxy("DNS:localhost", passing("/", server)));
}

TEST(friends_meet_by_the_pages_links) {
    const char *site = secure_site(serve_site("0"));
    process *ada = START("join", site, "tictactoe", "--name", "ada");
    const char *code = field(stream_expect(ada->io, "seat"), "table");
    process *bob = START("join", textf("%s/join/%s", site, code), "--name", "bob");
    assert_field(next_named(ada->io, "start"), "players", "[\"ada\",\"bob\"]");
    next_named(bob->io, "start");
    process *fan = START("join", textf("%s/watch/%s?x=1#rules", site, code));
    stream_expect(fan->io, "state");
    guests_play(&(guest){.io = ada->io}, &(guest){.io = bob->io}, "1 4 2 5 3");
    assert_field(next_named(fan->io, "over"), "winner", "0");
    stream_say(ada->io, "leave"); /* or the watcher would wait for as long as seats are held */
    stream_say(bob->io, "leave");
    assert_clean(process_finish(ada));
    assert_clean(process_finish(bob));
    assert_clean(process_wait(fan));
}

static const char *const schemes[] = {"http", "ws", "HTTP"};

TEST_EACH(a_script_gets_the_lines_that_the_socket_gives, schemes) {
    process *server = serve_site("0");
    const char *script = textf("%sstate\nundo\n\xff\xfe\nscores\nresign\n", circling(200));
    outcome plain = RUN(script, "join", process_address(server), "2048", "--seed", "1");
    outcome run = RUN(script, "join", textf("%s://%s/", schemes[_i], web_site(server)), "2048",
                      "--seed", "1");
    assert_clean(run);
    ck_assert_str_eq(column(run.out, "event"), column(plain.out, "event"));
    ck_assert_str_eq(column(run.out, "board"), column(plain.out, "board"));
    assert_lacks(run.out, "\"view\"");
}

TEST(a_scripts_moves_wait_for_the_computer) {
    outcome run = RUN("5\nstate\nundo\nscores\n", "join", secure_site(serve_site("0")), "tictactoe",
                      "--vs", "easy", "--side", "x");
    assert_clean(run);
    assert_events(run.out, "seat start move move state undo undo scores");
}

TEST(a_link_a_race_and_a_game_work_as_pasted) {
    process *server = serve_site("0");
    const char *site = secure_site(server);
    guest ada = guest_arrive(server, "ada");
    const char *key = field(stream_ask(ada.io, "register Ada", "account"), "key");
    json_t *link = stream_ask(ada.io, textf("link %s/", site), "link");
    assert_field(event_at(RUN("", "join", field(link, "address")).out, 0), "name", "Ada");
    outcome played = RUN(textf("%sresign\n", circling(8)), "join", site, "2048");
    assert_field(event_at(played.out, 2), "players", "[\"Ada\"]");
    outcome seen = RUN("", "join", textf("%s/game/%s", site, field(event_at(played.out, 2), "id")));
    assert_clean(seen);
    ck_assert_str_eq(column(seen.out, "move"), column(played.out, "move"));
    const char *race =
        textf("%s/race/%s", site, field(stream_ask(ada.io, "race 2048", "race"), "race"));
    assert_field(next_named(START("watch", race)->io, "race"), "you", "");
    assert_field(next_named(START("join", race, "--name", "bob")->io, "race"), "you", "2");
    assert_lacks(file_read("access.log"), field(link, "code"));
    assert_lacks(file_read("access.log"), key);
}

TEST(a_site_may_live_below_a_path_and_at_an_ip_address) {
    const char *port = start_proxy("IP:127.0.0.1", passing("/club/", serve_site("0")));
    outcome run = RUN("", "join", textf("wss://127.0.0.1:%s/club/basic", port), "2048");
    assert_clean(run);
    assert_events(run.out, "seat start");
    run = RUN("", "scores", "--json", textf("https://127.0.0.1:%s/club/player/Ada", port));
    assert_clean(run);
    ck_assert_str_eq(run.out, "[]\n");
}

TEST(a_certificate_for_another_name_is_refused) {
    const char *port = start_proxy("DNS:other.example", passing("/", serve_site("0")));
    assert_refused(RUN("", "join", textf("https://localhost:%s", port), "2048"), 1,
                   "its certificate is for another name than localhost");
    assert_refused(RUN("", "watch", textf("https://127.0.0.1:%s", port)), 1,
                   "its certificate is for another name than 127.0.0.1");
    ck_assert_str_eq(file_read("access.log"), "");
}

TEST(a_certificate_from_an_unknown_authority_is_refused) {
    const char *site = secure_site(serve_site("0"));
    unsetenv("SSL_CERT_FILE");
    assert_refused(RUN("", "join", site, "2048"), 1, "no authority that this system trusts");
    assert_refused(RUN("", "scores", "--host", site), 1, "no authority that this system trusts");
    ck_assert_str_eq(file_read("access.log"), "");
}

TEST(a_player_comes_back_through_a_proxy_but_not_to_an_impostor) {
    process *server = serve_site("0");
    const char *port = free_port();
    make_certificate("site", "DNS:localhost");
    make_certificate("impostor", "DNS:localhost");
    setenv("SSL_CERT_FILE", absolute("site.pem"), 1);
    process *nginx = start_nginx(port, "site", passing("/", server));
    process *player = START("join", textf("https://localhost:%s", port), "2048");
    next_named(player->io, "start");
    json_t *last = make_moves(player, 3);
    process_kill(nginx, SIGKILL);
    nginx = start_nginx(port, "impostor", passing("/", server));
    process_announced(player, "its certificate is");
    process_kill(nginx, SIGKILL);
    start_nginx(port, "site", passing("/", server));
    ck_assert_str_eq(board_of(next_named(player->io, "state")), board_of(last));
    stream_expect(player->io, "seats");
    assert_field(make_moves(player, 1), "seq", "5");
    ck_assert_int_eq(process_finish(player).status, 0);
}

TEST(a_player_outlasts_a_restart_behind_the_proxy) {
    process *server = serve_site("0");
    process *player = START("join", secure_site(server), "2048");
    next_named(player->io, "start");
    json_t *last = make_moves(player, 3);
    const char *http = web_site(server);
    process_kill(server, SIGTERM);
    process_announced(player, "HTTP 502");
    serve_site(http);
    ck_assert_str_eq(board_of(next_named(player->io, "state")), board_of(last));
}

TEST(the_screen_names_the_proxys_refusal_only_until_the_link_is_back) {
    process *server = serve_site("0");
    const char *http = web_site(server);
    terminal *t = PLAY("join", secure_site(server), "2048");
    await_text(t, "Score");
    process_kill(server, SIGKILL);
    await_text(t, "502");
    serve_site(http);
    await_no_text(t, "reconnecting");
    await_no_text(t, "502");
}

TEST(other_answers_than_a_websocket_name_their_cause) {
    listener elsewhere = listener_open();
    const char *port = start_proxy(
        "DNS:localhost",
        textf("location /gone { return 404; } location /shut { return 403; }\n"
              "location /page { return 200 hello; } location /moved { return 301 http://%s/ws; }",
              elsewhere.address));
    const char *site = textf("https://localhost:%s", port);
    assert_refused(RUN("", "join", textf("%s/gone", site)), 1, "HTTP 404");
    assert_refused(RUN("", "join", textf("%s/shut", site)), 1, "--public-url");
    assert_refused(RUN("", "join", textf("%s/page", site)), 1, "HTTP 200");
    assert_refused(RUN("", "join", textf("%s/moved", site)), 1, "HTTP 301");
    assert_refused(RUN("", "join", textf("http://localhost:%s", port)), 1, "HTTP 400");
    assert_refused(RUN("", "join", textf("https://127.0.0.1:%s", free_port())), 1, "refused");
    assert_refused(RUN("", "join", textf("https://%s", process_address(SERVE(NULL)))), 1, "TLS");
}

static const char *const bad_addresses[][2] = {
    {"ftp://localhost", "https://"},        {"https://", "names no site"},
    {"https://a@localhost", "site's name"}, {"https://localhost:99999", "port"},
    {"https://localhost/a\"b", "path"},     {"localhost/join/ABCD", "https://"},
    {"https://localhost/a b", "space"},
};

TEST_EACH(a_bad_address_is_a_usage_error, bad_addresses) {
    assert_refused(RUN("", "join", bad_addresses[_i][0]), 2, bad_addresses[_i][1]);
}

TEST(a_local_games_page_can_only_be_watched) {
    process *local = START("--frontend", "stdio,web", "--http", "0");
    stream_expect(local->io, "start");
    const char *site = textf("http://%s", web_site(local));
    assert_refused(RUN("", "join", site, "2048"), 1, "can only be watched");
    process *fan = START("watch", site, "--frontend", "stdio,web", "--http", "0");
    next_named(fan->io, "state");
    ck_assert_str_eq(refusal_of(fan->io, "new"), "read-only");
    json_t *move = make_moves(local, 1);
    ck_assert(json_equal(stream_expect(fan->io, "move"), move));
    ck_assert_int_eq(process_kill(fan, SIGTERM).status, 0);
}

TEST(a_quiet_link_is_pinged_and_kept) {
    process *server = START("serve", "--frontend", "web", "--http", "0", "--web-silence", "1");
    process *player = START("join", textf("http://%s", web_site(server)), "2048");
    next_named(player->io, "start");
    ck_assert(!stream_has(player->io, "event", 2500));
    assert_field(make_moves(player, 1), "seq", "2");
    assert_clean(process_finish(player));
}

TEST(a_signal_ends_the_wait_for_a_silent_site) {
    listener silent = listener_open();
    process *fan = START("watch", textf("https://%s", silent.address));
    listener_accept(silent);
    assert_clean(process_kill(fan, SIGTERM));
}

TEST(a_plain_socket_loads_no_web_library) {
    process *player = START("join", process_address(SERVE(NULL)), "2048", "--size", "5");
    next_named(player->io, "start");
    const char *loaded = file_read(textf("/proc/%d/maps", (int)player->pid));
    assert_contains(loaded, "remote.so");
    assert_lacks(loaded, "libwebsockets");
    assert_lacks(loaded, "libssl");
}
