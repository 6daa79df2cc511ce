/* The terminal on a host that has no club, and on one whose club talks nonsense. */
#include "support/terminal.h"
#include "support/test.h"

#define NO_TABLES "{\"event\":\"tables\",\"total\":0,\"tables\":[]}"

/* Plays the host until `command` comes. */
static void serve_until(stream *link, const char *command) {
    for (const char *line; !str_equal(line = stream_line(link), command);) {
        ck_assert_msg(line, "the terminal left without saying '%s'", command);
        if (str_equal(line, "ping"))
            stream_say(link, "{\"event\":\"pong\"}");
    }
}

static terminal *arrive(stream **link) {
    listener host = listener_open();
    terminal *t = PLAY("watch", host.address, "--name", "ada");
    *link = listener_accept(host);
    stream_say(*link, NO_TABLES);
    serve_until(*link, "account");
    return t;
}

TEST(a_host_without_a_club_has_its_list_of_tables_and_no_terms) {
    stream *link;
    terminal *t = arrive(&link);
    stream_say(link, "{\"event\":\"error\",\"code\":\"unknown-command\",\"message\":\"no such\"}");
    stream_say(link, "{\"event\":\"tables\",\"tables\":[{\"table\":\"KQPX\",\"game\":\"2048\"}]}");
    await_text(t, "KQPX");
    assert_lacks(terminal_text(t), "no such");
    assert_lacks(terminal_text(t), "Lobby");
    terminal_type(t, "m");
    serve_until(link, "games");
    stream_say(link, "{\"event\":\"games\",\"games\":[{\"game\":\"2048\",\"title\":\"2048\","
                     "\"seats\":1,\"options\":[]}]}");
    await_text(t, "Start this game");
    assert_lacks(terminal_text(t), "Private");
    terminal_quit(t);
}

TEST(a_line_break_in_a_hosts_words_begins_no_command) {
    stream *link;
    terminal *t = arrive(&link);
    stream_say(link, "{\"event\":\"account\",\"name\":\"ada\\nquit\"}");
    await_text(t, "[1 Lobby]");
    terminal_type(t, "6");
    serve_until(link, "player ada?quit");
    terminal_quit(t);
}

static const char *const nonsense[] = {
    "null",
    "-9223372036854775808",
    "9223372036854775807",
    "1e308",
    "true",
    "[[],[1,{}]]",
    "\"\\u001b]0;owned\\u0007\\nquit\"",
};

/* The fields of an object: every one that the club has, each with this value. */
static const char *fields_of(const char *value) {
    buffer fields = {0};
    char names[] = "name guest racer place score milestone done id table game title options seats "
                   "terms players seat due your_turn count state minutes goal label added seen own "
                   "device rating deviation wins time result winner moves remaining starts_in "
                   "opener you next day total streak share since versus code seconds address key "
                   "command final shades provisional";
    for (char *rest = names; rest;)
        buffer_print(&fields, "%s\"%s\":%s", fields.length ? "," : "", strsep(&rest, " "), value);
    return own_text(&fields);
}

static void say_nonsense(stream *link, const char *event, const char *value, const char *more) {
    const char *fields = fields_of(value);
    const char *rows = textf("[{%s,\"board\":[[%s,2],%s]},%s]", fields, value, value, value);
    buffer line = {0};
    buffer_print(&line, "{%s,\"qr\":[%s,\"10\"],\"ratings\":{\"x\":{%s,\"history\":[[0,%s],%s]}}",
                 fields, value, fields, value, value);
    char lists[] = "games races racers leaders devices best tallies recent rivals";
    for (char *rest = lists; rest;)
        buffer_print(&line, ",\"%s\":%s", strsep(&rest, " "), rows);
    const char *text =
        textf("%s,\"game\":\"2048\",\"event\":\"%s\"%s}", own_text(&line), event, more);
    json_add(&line, json_loads(text, 0, NULL), 0); /* of two keys alike, the later one stays */
    stream_say(link, own_text(&line));
}

/* An error is shown on every page, so it tells that all before it has been drawn. */
static void settle(terminal *t, stream *link) {
    static int count;
    stream_say(link, textf("{\"event\":\"error\",\"message\":\"mark %d\"}", ++count));
    await_text(t, textf("mark %d", count));
}

TEST_EACH(nonsense_in_any_field_is_survived_and_stays_text, nonsense) {
    static const struct {
        const char *key, *tab, *event, *more;
    } pages[] = {{"2", "[2 ", "games", ""},   {"3", "[3 ", "races", ""},
                 {"5", "[5 ", "leaders", ""}, {"4", "[4 ", "standings", ",\"race\":\"daily\""},
                 {"6", "[6 ", "player", ""},  {"7", "[7 ", "devices", ""}};
    const char *value = nonsense[_i];
    stream *link;
    terminal *t = arrive(&link);
    say_nonsense(link, "account", value, ",\"name\":\"ada\"");
    await_text(t, "Your games");
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        terminal_type(t, pages[i].key);
        await_text(t, pages[i].tab);
        say_nonsense(link, pages[i].event, value, pages[i].more);
        settle(t, link);
    }
    say_nonsense(link, "link", value, "");
    await_text(t, "It ");
    say_nonsense(link, "recovery", value, "");
    await_text(t, "Your recovery key");
    say_nonsense(link, "race", value, ",\"race\":\"ABC\",\"state\":\"open\"");
    await_text(t, "Racers: 2");
    say_nonsense(link, "race", value, ",\"race\":\"ABC\"");
    settle(t, link);
    say_nonsense(link, "standings", value, ",\"race\":\"ABC\",\"final\":false");
    settle(t, link);
    terminal_resize(t, 20, 8);
    say_nonsense(link, "standings", value, ",\"race\":\"ABC\",\"final\":true");
    await_text(t, "Result");
    terminal_quit(t);
    assert_lacks(buffer_text(&t->output), "\033]0;owned");
}
