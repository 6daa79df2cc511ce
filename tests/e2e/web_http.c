/* Caching, connections that are kept alive, and what the RFCs ask of an answer. */
#include "support/web.h"

#include <time.h>

/* Reads one answer from a connection that stays open, and returns its head. */
static const char *next_answer(stream *s) {
    const char *head = "";
    for (const char *row; (row = stream_line(s)) && strlen(row) > 1;)
        head = textf("%s%s\n", head, row);
    return head;
}

static const char *ask(stream *s, const char *headers) {
    const char *request = textf("HEAD /basic HTTP/1.1\r\n%s\r\n", headers);
    stream_write(s, request, strlen(request));
    return next_answer(s);
}

static stream *used_connection(const char *site) {
    stream *s = stream_connect(site, 0);
    for (int i = 0; i < 3; i++) {
        const char *head = ask(s, "Host: localhost\r\n");
        assert_status(head, 200);
        assert_lacks(head, "Connection: close");
    }
    return s;
}

TEST(later_requests_pass_the_same_checks_caps_and_deadlines) {
    process *p = START("--http", "0", "--http-timeout", "1");
    const char *site = web_site(p);
    assert_status(ask(used_connection(site), "Host: other.example\r\n"), 403);
    assert_status(ask(used_connection(site), "Host: localhost\r\nOrigin: null\r\n"), 403);
    assert_status(ask(used_connection(site), textf("Cookie: %s\r\n", repeated("x", 8200))), 431);
    stream *slow = used_connection(site), *idle = used_connection(site);
    stream_say(slow, "GET / HTTP/1.1\r");
    assert_status(stream_rest(slow), 408);
    ck_assert_str_eq(stream_rest(idle), "");
    used_connection(site);
    ck_assert_int_eq(process_kill(p, SIGTERM).status, 0);
}

TEST(an_idle_connection_gives_way_to_a_newcomer) {
    const char *site = web_site(START("--http", "0", "--max-http", "1", "--http-timeout", "600"));
    stream *idle = used_connection(site);
    WAIT_UNTIL(strstr(web_get(site, "/", ""), "200 OK"));
    ck_assert_str_eq(stream_rest(idle), "");
}

TEST(requests_sent_together_are_answered_in_order) {
    const char *site = web_site(START("--http", "0"));
    const char *all = web_exchange(site, "GET /basic HTTP/1.1\r\nHost: localhost\r\n\r\n"
                                         "GET /missing HTTP/1.1\r\nHost: localhost\r\n\r\n"
                                         "GET /themes.css HTTP/1.0\r\nHost: localhost\r\n\r\n");
    assert_status(all, 200);
    assert_contains(between(all, "</html>", "text/css"), "404 Not Found");
}

TEST(a_body_is_never_taken_for_a_request) {
    const char *inner = "GET /missing HTTP/1.1\r\nHost: localhost\r\n\r\n";
    const char *all = web_exchange(
        web_site(START("--http", "0")),
        textf("GET /basic HTTP/1.1\r\nHost: localhost\r\nContent-Length: %zu\r\n\r\n%s",
              strlen(inner), inner));
    assert_contains(all, "Connection: close");
    ck_assert_uint_eq(count_of(all, "HTTP/1.1 "), 1);
}

static const char *if_changed(const char *answer) {
    return textf("If-None-Match: %s\r\n", between(answer, "ETag: ", "\r"));
}

TEST(files_are_kept_for_as_long_as_their_address_names_this_build) {
    const char *site = web_site(START("--http", "0"));
    const char *page = web_get(site, "/", "");
    assert_contains(page, "Cache-Control: no-cache");
    const char *again = web_get(site, "/", if_changed(page));
    assert_status(again, 304);
    ck_assert(str_ends_with(again, "\r\n\r\n"));
    assert_status(web_get(site, "/", "If-None-Match: W/\"0123456789abcdef\"\r\n"), 200);
    const char *script = textf("/v/%s/main.js", between(page, "src=\"/v/", "/"));
    assert_contains(page, script);
    assert_contains(web_get(site, script, ""), "immutable");
    assert_contains(web_get(site, "/v/0123456789abcdef/main.js", ""), "Cache-Control: no-cache");
    assert_contains(web_get(site, "/main.js", ""), "Cache-Control: no-cache");
    assert_contains(web_get(site, "/basic", ""), "Cache-Control: no-store");
}

TEST(a_changed_theme_is_sent_afresh) {
    const char *site = web_site(START("serve", "--frontend", "web", "--http", "0"));
    const char *held = if_changed(web_get(site, "/themes.css", ""));
    assert_status(web_get(site, "/themes.css", held), 304);
    file_write("config/parlor/themes/mine.ini", "accent = #FF79C6\n");
    assert_contains(web_get(web_site(START("--http", "0")), "/themes.css", held), "\"mine\"");
}

TEST(an_offer_of_http_2_is_answered_in_http_1_1) {
    const char *site = web_site(START("--http", "0"));
    const char *answer = web_get(site, "/basic",
                                 "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n"
                                 "HTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA\r\n");
    assert_status(answer, 200);
    assert_contains(answer, "</html>");
    const char *form = textf("token=%s&do=ping", between(answer, "\"token\" value=\"", "\""));
    assert_status(web_post(site, "Connection: Upgrade\r\nUpgrade: h2c\r\n", form), 302);
}

TEST(answers_have_a_date_and_name_the_methods) {
    const char *site = web_site(START("--http", "0"));
    const char *answers[] = {web_get(site, "/", ""), web_get(site, "/missing", ""),
                             web_get(site, "/", textf("Cookie: %s\r\n", repeated("x", 8200)))};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        struct tm date = {0};
        ck_assert(strptime(between(answers[i], "Date: ", "\r"), "%a, %d %b %Y %T GMT", &date));
        ck_assert_double_eq_tol(difftime(timegm(&date), time(NULL)), 0, 60);
    }
    assert_contains(web_exchange(site, "PUT /basic HTTP/1.1\r\nHost: localhost\r\n\r\n"),
                    "Allow: GET, HEAD, POST\r\n");
    assert_contains(web_exchange(site, "DELETE / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
                    "Allow: GET, HEAD\r\n");
}

TEST(a_text_frame_that_is_not_utf_8_closes_with_1007) {
    const char *site = web_site(START("--http", "0"));
    stream *tab = tab_connect(site, "/ws");
    tab_ask(tab, "name Zoë", "ok");
    tab_say(tab, "name \xC3\x28");
    ck_assert_int_eq(tab_await_close(tab), 1007);
}

TEST(a_malformed_head_before_a_body_holds_nobody_up) {
    const char *site = web_site(START("--http", "0", "--http-timeout", "1"));
    const char *endings[] = {"\n\n", "\n\r\n", "\r\n\n", "\r\r\n"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        assert_lacks(web_exchange(site, textf("POST /basic HTTP/1.1\r\nHost: localhost\r\n"
                                              "Content-Length: 2%sdo=left\r\n\r\n",
                                              endings[i])),
                     "302 Found");
    assert_status(web_get(site, "/basic", ""), 200);
}
