/* Peers that vanish behind a proxy are noticed, and those that are merely quiet are left alone. */
#include "support/hosting.h"
#include "support/relay.h"
#include "support/web.h"

static process *impatient_host(void) {
    return START("serve", "--listen", "0", "--http", "0", "--tcp-silence", "2", "--web-silence",
                 "2");
}

/* Seats a guest who never answers a ping, and who waits for an opponent. */
static guest open_table(const process *server) {
    guest ada = guest_arrive(server, "ada");
    guest_sit(&ada, "new tictactoe vs=human");
    return ada;
}

static void assert_opponent_is(guest ada, const char *presence) {
    json_t *seats = json_object_get(next_named(ada.io, "seats"), "seats");
    assert_field(json_array_get(seats, 0), "presence", "present");
    assert_field(json_array_get(seats, 1), "presence", presence);
}

static const char *const paths[] = {"/ws", "/ws?lean"};

TEST_EACH(a_browser_keeps_its_seat_while_it_answers_pings, paths) {
    process *server = impatient_host();
    guest ada = open_table(server);
    relay *proxy = relay_open(web_site(server));
    stream *bob = tab_connect(proxy->address, paths[_i]);
    tab_ask(bob, textf("join %s", ada.table), "start");
    next_named(ada.io, "start");
    for (int i = 0; i < 5; i++)
        tab_answer_ping(bob);
    stream_ask(ada.io, "5", "move");
    tab_await(bob, "move");
    proxy->cut = true;
    assert_opponent_is(ada, "away");
}

TEST(a_program_without_a_seat_is_given_longer_than_a_page) {
    process *server = impatient_host();
    stream *program = tab_connect(web_site(server), "/ws?watch");
    stream *page = tab_connect(web_site(server), "/ws?lean&watch");
    stream_rest(page);
    assert_field(tab_ask(program, "stats", "stats"), "connections", "1");
}

TEST(join_keeps_its_seat_until_its_link_dies) {
    process *server = impatient_host();
    guest ada = open_table(server);
    relay *proxy = relay_open(process_address(server));
    process *bob = START("join", proxy->address, ada.table);
    next_named(ada.io, "start");
    next_named(bob->io, "start");
    size_t so_far = proxy->passed;
    WAIT_UNTIL(proxy->passed >= so_far + 5);
    stream_ask(ada.io, "5", "move");
    stream_expect(bob->io, "move");
    proxy->cut = true;
    assert_opponent_is(ada, "away");
}

TEST(a_link_that_dies_before_the_first_ping_is_noticed) {
    process *server = impatient_host();
    guest ada = open_table(server);
    relay *proxy = relay_open(process_address(server));
    START("join", proxy->address, ada.table);
    next_named(ada.io, "start");
    proxy->cut = true;
    assert_opponent_is(ada, "away");
}

TEST(a_busy_socket_is_pinged_too) {
    process *server = impatient_host();
    guest ada = guest_arrive(server, "ada"), fan = guest_arrive(server, "fan");
    guest_sit(&ada, "new 2048 size=8");
    stream_ask(fan.io, textf("pong\nwatch %s", ada.table), "state");
    size_t turn = 0;
    WAIT_UNTIL((stream_say(ada.io, turn++ % 2 ? "left\nstats" : "right\nstats"),
                json_number_at(next_named(ada.io, "stats"), "connections") == 1));
    const char *heard = stream_rest(fan.io);
    assert_contains(strstr(heard, "\"move\""), "{\"event\":\"ping\"}\n");
}

TEST(join_sends_no_pongs_to_a_host_that_refuses_them) {
    listener mock = listener_open();
    process *player = START("join", mock.address, "ABCD");
    stream *host = listener_accept(mock);
    stream_say(host, "{\"event\":\"tables\",\"tables\":[]}");
    ck_assert_str_eq(stream_line(host), "pong");
    stream_until(host, "join ABCD");
    ck_assert_str_eq(stream_line(host), "ping");
    stream_say(host, "{\"event\":\"error\",\"code\":\"unknown-command\",\"message\":\"no\"}\n"
                     "{\"event\":\"pong\"}\n{\"event\":\"pong\"}\n{\"event\":\"ping\"}\n"
                     "{\"event\":\"seat\",\"table\":\"ABCD\",\"seat\":0,\"token\":\"abc\"}\n"
                     "{\"event\":\"pong\"}");
    stream_expect(player->io, "seat");
    process_kill(player, SIGTERM);
    assert_lacks(stream_rest(host), "pong");
}
