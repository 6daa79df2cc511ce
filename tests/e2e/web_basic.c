/* Play by forms. */
#include "support/games.h"
#include "support/web.h"

typedef struct visitor {
    const char *site, *cookie, *token;
} visitor;

static visitor arrive(const process *server) {
    const char *page = web_get(web_site(server), "/basic", "");
    return (visitor){web_site(server),
                     strstr(page, "Set-Cookie")
                         ? textf("Cookie: %s\r\n", between(page, "Set-Cookie: ", ";"))
                         : "",
                     between(page, "name=\"token\" value=\"", "\"")};
}

static const char *look(visitor v) {
    return web_get(v.site, "/basic", v.cookie);
}

static const char *post(visitor v, const char *fields) {
    return web_post(v.site, v.cookie, textf("token=%s&%s", v.token, fields));
}

static const char *press(visitor v, const char *fields) {
    assert_status(post(v, fields), 302);
    return look(v);
}

TEST(both_games_play_to_their_end) {
    process *p = START("--http", "0", "--size", "3", "--board", NEARLY_LOST);
    visitor v = arrive(p);
    assert_contains(look(v), "name=\"do left\"");
    assert_contains(press(v, "do+left=Left"), "You have lost");
    assert_contains(press(v, "do=new+tictactoe&vs=human"), "name=\"do cell 4\"");
    for (const char *cell = "0314"; *cell; cell++)
        press(v, textf("do+cell+%c=x", *cell));
    assert_contains(press(v, "do+cell+0=X"), "not a legal move");
    ck_assert_uint_eq(count_of(press(v, "do+cell+2=c1"), "[X]"), 3);
    press(v, "do=new+tictactoe&vs=perfect");
    assert_contains(press(v, "do+cell+4=b2"), "value=\"O\"");
    ck_assert_int_eq(process_kill(p, SIGTERM).status, 0);
}

static const struct {
    const char *form, *command;
} endings[] = {{"do+new=New+game", "new"}, {"do=new+2048&size=4&do+=Play+2048", "new 2048 size=4"}};

TEST_EACH(a_button_that_would_end_the_game_asks_first, endings) {
    visitor v = arrive(START("--http", "0", "--board", "2,2,0,0" EMPTY_ROWS));
    tab_ask(tab_connect(v.site, "/ws"), "left", "move");
    assert_contains(press(v, endings[_i].form), "Give up this game");
    assert_contains(look(v), "Score: 4.");
    assert_contains(press(v, endings[_i].form),
                    textf("name=\"do\" value=\"%s\"", endings[_i].command));
    assert_contains(press(v, "do=new"), "Score: 0.");
    assert_lacks(press(v, endings[_i].form), "Give up this game");
}

TEST(a_form_needs_its_token_and_origin) {
    visitor v = arrive(START("--http", "0", "--board", "2,2,0,0" EMPTY_ROWS));
    assert_status(web_post(v.site, "", "do=left"), 403);
    assert_status(post((visitor){v.site, "", repeated("0", 64)}, "do=left"), 403);
    assert_status(post((visitor){v.site, "Origin: null\r\n", v.token}, "do=left"), 403);
    assert_contains(look(v), "Score: 0.");
    assert_contains(press(v, "do=left"), "Score: 4.");
}

TEST(guests_meet_and_their_names_stay_text) {
    process *p = START("serve", "--frontend", "web", "--http", "0");
    visitor x = arrive(p);
    visitor o = arrive(p);
    assert_status(post((visitor){o.site, o.cookie, x.token}, "do=list"), 403);
    assert_lacks(press(x, "do=name&do=%3Ci%3E%22%24"), "<i>");
    assert_contains(press(x, "do=new+tictactoe&vs=human"), "http-equiv=\"refresh\"");
    assert_lacks(look(o), "<i>");
    const char *page = press(o, textf("do=join+%s", between(look(o), "do join ", "\"")));
    assert_contains(page, "X is &#60;i&#62;&#34;$.");
    assert_lacks(page, "do cell");
    press(x, "do=cell+4");
    assert_contains(look(o), "do cell 0");
    assert_contains(press(o, "do=new+2048"), "do left");
    ck_assert_int_eq(process_kill(p, SIGTERM).status, 0);
}

TEST(sessions_are_bounded_in_number_and_time) {
    process *p = START("serve", "--frontend", "web", "--http", "0", "--max-sessions", "1",
                       "--idle-session", "2");
    visitor first = arrive(p);
    visitor second = arrive(p);
    press(first, "do=new+2048");
    assert_status(post(second, "do=new+2048"), 503);
    WAIT_UNTIL(strstr(post(second, "do=new+2048"), "302 Found"));
    assert_contains(look(first), "<h1>Lobby");
}

TEST(a_sleeping_game_is_offered_even_after_a_restart) {
    process *p = START("serve", "--frontend", "web", "--http", "0", "--idle-table", "2");
    visitor v = arrive(p);
    assert_status(post(v, "do=new+2048+seed%3D1"), 302);
    const char *page = press(v, "do=left");
    const char *board = between(page, "<table", "</table>");
    const char *ticket = between(page, "parlor_seat=", ";");
    WAIT_UNTIL(strstr(look(v), textf("name=\"do rejoin %s\" value=\"Continue\"", ticket)));
    ck_assert_int_eq(process_kill(p, SIGTERM).status, 0);

    v = arrive(START("serve", "--frontend", "web", "--http", "0"));
    v.cookie = textf("%.*s; parlor_seat=%s\r\n", (int)strlen(v.cookie) - 2, v.cookie, ticket);
    assert_contains(look(v), "Continue");
    assert_contains(press(v, textf("do+rejoin+%s=Continue", ticket)), board);
    page = press(v, "do=leave");
    assert_contains(page, "parlor_seat=; Max-Age=0");
    assert_lacks(page, "Continue");
}
