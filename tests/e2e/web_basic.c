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
    assert_contains(press(v, "do+cell+4=b2"), "(O)");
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

TEST(a_position_is_typed_into_a_field_and_kept_beside_its_fault) {
    visitor v = arrive(START("--http", "0", "--board", "2,2,0,0" EMPTY_ROWS));
    assert_contains(look(v), "<code>1100000000000000</code>");
    const char *form = "do=new+2048&position+board=64+CELL+0%0D%0A0+0+0%0D%0A0+0+2&do+=Play";
    const char *page = press(v, replaced(form, "CELL", "%3Cb%3E"));
    assert_contains(page, "64 &#60;b&#62; 0\n0 0 0\n0 0 2</textarea>");
    assert_contains(between(page, "</textarea>", "</form>"), "in cell 2 is not");
    assert_contains(press(v, replaced(form, "CELL", "64")), "<code>660000001</code>");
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
    assert_contains(page, "X is &#60;i&#62;&#34;$ (guest).");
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

TEST(a_token_that_the_host_does_not_know_stays_in_its_cookie) {
    const char *ticket = repeated("a", 32);
    visitor v = arrive(START("serve", "--frontend", "web", "--http", "0"));
    v.cookie = textf("%.*s; parlor_seat=%s\r\n", (int)strlen(v.cookie) - 2, v.cookie, ticket);
    assert_contains(look(v), "Continue");
    const char *page = press(v, textf("do+rejoin+%s=Continue", ticket));
    assert_lacks(page, "parlor_seat=;");
    assert_lacks(page, "Continue");
}

TEST(a_game_of_2048_is_still_offered_after_another_table) {
    visitor v = arrive(START("serve", "--frontend", "web", "--http", "0"));
    assert_status(post(v, "do=new+2048+seed%3D1"), 302);
    const char *page = press(v, "do=left");
    const char *board = between(page, "<table", "</table>");
    const char *ticket = between(page, "parlor_seat=", ";");
    assert_contains(press(v, "do=new+tictactoe"), textf("parlor_earlier=%s;", ticket));
    assert_contains(press(v, "do=leave"), textf("name=\"do rejoin %s\"", ticket));
    assert_contains(press(v, textf("do+rejoin+%s=Continue", ticket)), board);
}

static const char *without_scripts(visitor v, const char *path) {
    const char *onward = between(web_get(v.site, path, ""), "content=\"0; url=", "\"");
    const char *redirect = web_get(v.site, textf("%s%s", path, onward), "");
    return web_get(v.site, between(redirect, "Location: ", "\r"), v.cookie);
}

static const char *open_table(visitor v) {
    return between(press(v, "do=new+tictactoe&vs=human"), "href=\"/join/", "\"");
}

TEST(a_watchers_address_has_no_controls) {
    visitor v = arrive(START("--http", "0", "--name", "Ada", "--board", "2,2,0,0" EMPTY_ROWS));
    press(v, "do=left");
    const char *page = without_scripts(v, "/watch");
    assert_contains(page, "Played by Ada.");
    assert_contains(page, "Score: 4.");
    assert_contains(page, "http-equiv=\"refresh\"");
    assert_lacks(page, "<input");
    assert_contains(without_scripts(v, "/"), "do right");

    v = arrive(START("serve", "--frontend", "web", "--http", "0"));
    const char *table = between(press(v, "do=new+2048"), "<p>Table ", ".");
    assert_contains(without_scripts(v, "/watch"), textf("href=\"/basic/watch/%s\"", table));
    page = without_scripts(v, textf("/watch/%s", table));
    assert_contains(page, "<table");
    assert_lacks(page, "<input");
    assert_contains(look(v), "do resign");
    assert_contains(without_scripts(v, "/watch/gone"), "That table has closed");
}

TEST(an_invitation_asks_for_a_name_and_then_seats) {
    process *p = START("serve", "--frontend", "web", "--http", "0");
    visitor x = arrive(p), o = arrive(p);
    const char *table = open_table(x), *link = textf("/join/%s", table);
    assert_contains(without_scripts(o, link), "Your name");
    assert_contains(post(o, textf("invitation=%s&do=name&do=%s", table, repeated("x", 40))),
                    textf("Location: /basic%s\r", link));
    assert_contains(without_scripts(o, link), "32 characters");
    assert_contains(look(x), "Waiting for an opponent");
    assert_contains(press(o, textf("invitation=%s&do=name&do=Eve", table)), "O is Eve (you).");
    assert_contains(look(x), "X is guest (you).");
    assert_contains(without_scripts(o, link), "O is Eve (you).");
    assert_contains(without_scripts(arrive(p), link), "The seat has been taken");
    assert_contains(without_scripts(o, "/join/gone"), "has closed");
    assert_contains(without_scripts(o, textf("/join/%s", open_table(arrive(p)))),
                    "leaves the game that you are in");
    for (const char *cell = "03142"; *cell; cell++)
        press(strchr("012", *cell) ? x : o, textf("do=cell+%c", *cell));
    assert_contains(look(x), "You win!");
    assert_contains(look(o), "You lose.");
}

TEST(the_name_shown_is_the_one_that_scores_and_outlasts_the_session) {
    process *p = START("serve", "--frontend", "web", "--http", "0");
    visitor v = arrive(p);
    const char *kept = between(press(v, "do=name&do=Zo%C3%AB"), "parlor_name=", ";");
    v.cookie = textf("%.*s; parlor_name=%s\r\n", (int)strlen(v.cookie) - 2, v.cookie, kept);
    press(v, "do=new+2048+seed%3D1");
    press(v, "do=left");
    const char *page = press(v, "do=name&do=Eve");
    assert_contains(page, "You are playing as Zoë.");
    assert_contains(page, "It counts from your next game.");

    v = arrive(p);
    v.cookie = textf("%.*s; parlor_name=%s\r\n", (int)strlen(v.cookie) - 2, v.cookie, kept);
    assert_contains(look(v), "value=\"Zoë\"");
    assert_contains(press(v, "do=new+2048"), "You are playing as Zoë.");
}

TEST(what_happened_meanwhile_is_told) {
    process *p = START("serve", "--frontend", "web", "--http", "0", "--idle-table", "2");
    visitor x = arrive(p), o = arrive(p);
    press(o, textf("do=join+%s", open_table(x)));
    press(x, "do=cell+0");
    press(o, "do=cell+4");
    WAIT_UNTIL(strstr(look(o), "<h1>Lobby"));
    assert_contains(look(x), "The game is over. You lose.");
    assert_contains(press(x, textf("do=rejoin+%s", repeated("0", 32))), "while you were away");
}
