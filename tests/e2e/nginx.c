/* The recipes in the docs, run by Debian's nginx and socat with TLS on loopback. Only their ports,
 * names and certificates are changed. */
#include "support/hosting.h"
#include "support/ports.h"
#include "support/web.h"

#include <stdlib.h>

static const char *document(const char *name) {
    return file_read(textf(PARLOR_SOURCE "/docs/%s", name));
}

static const char *nginx_recipe(const char *name) {
    outcome made = process_run("", ARGV("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                                        "ec_paramgen_curve:P-256", "-nodes", "-days", "1", "-subj",
                                        "/CN=localhost", "-keyout", "key", "-out", "certificate"));
    ck_assert_int_eq(made.status, 0);
    setenv("SSL_CERT_FILE", absolute("certificate"), 1);
    const char *recipe = between(document(name), "```nginx\n", "```");
    recipe = replaced(recipe, "/etc/ssl/certs/parlor.pem", absolute("certificate"));
    return replaced(recipe, "/etc/ssl/private/parlor.key", absolute("key"));
}

static void start_nginx(const char *recipe, const char *port) {
    file_write("nginx.conf", textf("load_module /usr/lib/nginx/modules/ngx_stream_module.so;\n"
                                   "daemon off; master_process off; pid nginx.pid; events {}\n%s",
                                   recipe));
    process *nginx = process_start(
        ARGV("/usr/sbin/nginx", "-p", absolute("."), "-c", "nginx.conf", "-e", "stderr"));
    WAIT_UNTIL(is_listening(port) || *process_errors(nginx));
    ck_assert_str_eq(process_errors(nginx), "");
}

/* The players' end of the tunnel, which listens at `port`. */
static process *start_socat(const char *port, const char *secure_port) {
    const char *words = between(document("hosting.md"), "\nsocat ", "\n");
    words = replaced(words, "LISTEN:2048", textf("LISTEN:%s", port));
    words = replaced(words, "HOST:2049", textf("localhost:%s,pf=ip4", secure_port));
    process *socat = process_start(ARGV("sh", "-c", textf("exec socat %s", words)));
    WAIT_UNTIL(is_listening(port));
    return socat;
}

static const char *start_stream_proxy(const process *server) {
    const char *port = free_port();
    const char *recipe = nginx_recipe("hosting.md");
    recipe = replaced(recipe, "127.0.0.1:2048", process_address(server));
    start_nginx(replaced(recipe, "listen 2049", textf("listen 127.0.0.1:%s", port)), port);
    return port;
}

static stream *connect_to(const char *port) {
    return stream_connect(textf("127.0.0.1:%s", port), 0);
}

TEST(a_script_that_has_closed_its_side_gets_every_answer) {
    process *server = SERVE(NULL);
    const char *secure_port = start_stream_proxy(server), *port = free_port();
    start_socat(port, secure_port);
    stream *s = connect_to(port);
    stream_expect(s, "tables");
    process_freeze(server);
    stream_say(s, "new tictactoe vs=perfect\nb2\nquit");
    stream_finish(s);
    /* The host answers only once the end of the input has reached it, which is CLOSE_WAIT. */
    unsigned long host_port = strtoul(port_of(process_address(server)), NULL, 10);
    const char *half_closed = textf("0100007F:%04lX 0100007F:.... 08", host_port);
    WAIT_UNTIL(process_run("", ARGV("grep", "-q", half_closed, "/proc/net/tcp")).status == 0);
    ck_assert_int_eq(kill(server->pid, SIGCONT), 0);
    const char *answers = stream_rest(s);
    ck_assert_uint_eq(count_of(answers, "\"event\":\"move\""), 2);
    assert_contains(answers, "\"bye\"");
}

TEST(the_tunnel_can_be_started_again_at_once_and_joined) {
    const char *secure_port = start_stream_proxy(SERVE(NULL)), *port = free_port();
    process *socat = start_socat(port, secure_port);
    stream *s = connect_to(port);
    stream_say(s, "quit");
    assert_contains(stream_rest(s), "\"bye\"");
    stream_close(s);
    process_kill(socat, SIGTERM);
    start_socat(port, secure_port);
    outcome run =
        RUN("b2\nquit\n", "join", textf("127.0.0.1:%s", port), "tictactoe", "--vs", "easy");
    assert_contains(run.out, "\"move\":\"b2\"");
}

static const char *as_http_block(const char *recipe) {
    return textf("http { access_log off; client_body_temp_path body; proxy_temp_path proxy;\n"
                 "fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;\n%s}\n",
                 recipe);
}

/* Returns the port of a tunnel to the proxy. `path` is that of the site, without its last slash. */
static const char *start_site(const char *url, const char *path, const char *trusted) {
    const char *site = web_site(START("serve", "--frontend", "web", "--http", "0", "--public-url",
                                      textf("%s%s", url, path), "--trust-proxy", trusted,
                                      "--max-per-address", "1"));
    const char *secure_port = free_port();
    const char *recipe = replaced(nginx_recipe("operating.md"), "127.0.0.1:8048", site);
    recipe = replaced(recipe, "listen 443", textf("listen 127.0.0.1:%s", secure_port));
    recipe = replaced(recipe, "location /", textf("location %s/", path));
    start_nginx(as_http_block(recipe), secure_port);
    const char *port = free_port();
    start_socat(port, secure_port);
    return port;
}

static const char *documented(const char *flag) {
    return between(document("operating.md"), textf(" %s ", flag), " ");
}

TEST(the_page_its_forms_and_its_websocket_pass_the_proxy) {
    const char *url = documented("--public-url"), *name = url + strlen("https://");
    const char *port = start_site(url, "", documented("--trust-proxy"));
    const char *tunnel = textf("127.0.0.1:%s", port), *origin = textf("Origin: %s\r\n", url);

    /* As over HTTP/3, this names its host without a Host header. */
    const char *page = web_exchange(tunnel, textf("GET %s/basic HTTP/1.0\r\n\r\n", url));
    assert_status(page, 200);
    const char *form = textf("token=%s&do=new+2048", between(page, "\"token\" value=\"", "\""));
    assert_status(web_exchange(tunnel, textf("POST /basic HTTP/1.0\r\nHost: %s\r\n%sCookie: %s\r\n"
                                             "Content-Length: %zu\r\n\r\n%s",
                                             name, origin, between(page, "Set-Cookie: ", ";"),
                                             strlen(form), form)),
                  302);
    assert_status(web_exchange(tunnel, "GET / HTTP/1.0\r\nHost: other.example\r\n\r\n"), 403);

    stream *tab = tab_upgrade(connect_to(port), upgrade_request(name, "/ws", origin));
    tab_ask(tab, "new tictactoe vs=easy", "start");
    ck_assert_str_eq(json_text_at(tab_ask(tab, "b2", "move"), "move"), "b2");
}

/* The tunnel ends on loopback, so to the host it is one more trusted proxy. */
TEST(guests_are_told_apart_behind_the_proxy_and_below_a_path) {
    const char *port =
        start_site("https://games.example.org", "/parlor", documented("--trust-proxy"));
    const char *tunnel = textf("127.0.0.1:%s", port);
    const char *ask = "GET /parlor/basic HTTP/1.0\r\nHost: games.example.org\r\nX-Forwarded-For:";
    const char *page = web_exchange(tunnel, textf("%s 203.0.113.1\r\n\r\n", ask));
    assert_contains(page, "action=\"/parlor/basic\"");
    tab_upgrade(connect_to(port), upgrade_request("games.example.org", "/parlor/ws",
                                                  "X-Forwarded-For: 203.0.113.1\r\n"));
    assert_status(web_exchange(tunnel, textf("%s 203.0.113.1\r\n\r\n", ask)), 503);
    assert_status(web_exchange(tunnel, textf("%s 203.0.113.2\r\n\r\n", ask)), 200);
    assert_status(web_get(tunnel, "/parlor/player/a%2Fb%25", ""), 200);
}
