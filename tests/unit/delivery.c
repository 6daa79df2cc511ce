/* Everyone sees the same events in the same order, whatever listeners do while they hear them. */
#include "support/test.h"

#include "host/host.h"
#include "host/kinds/local.h"
#include "host/tables/attendance.h"
#include "host/tables/play.h"

#include <inttypes.h>

typedef struct subscriber subscriber;
struct subscriber {
    parlor_client *client;
    buffer heard; /* "start1 move2 ..." */
    void (*react)(subscriber *self, const parlor_event *event);
};

static settings options;
static catalog plugins;
static core *host;
static subscriber first, second, third;

static void hear(void *user, const parlor_event *event) {
    subscriber *self = user;
    if (event->line)
        buffer_print(&self->heard, "%s%s%" PRIu64, self->heard.length ? " " : "", event->name,
                     event->table->seq);
    if (self->react)
        self->react(self, event);
}

static void join(subscriber *s) {
    s->client = client_connect(host, PARLOR_CLIENT_PLAYS, hear, s);
}

static void leave(subscriber *s) {
    if (s->client)
        client_disconnect(s->client);
    s->client = NULL;
}

static void say(subscriber *s, const char *command) {
    ck_assert_int_eq(client_submit(s->client, command, strlen(command)), 0);
}

static const char *seeded(const void *user, const char *name) {
    return str_equal(name, "seed") ? "1" : str_equal(name, "size") ? "8" : NULL;
}

static void begin(void) {
    settings_open(&options);
    catalog_add_folder(&plugins, PARLOR_PLUGINS);
    host = host_open(&plugins, &options, false);
    PRINT(host->name, "tester");
    host->main = table_open(host, &local_kind, PARLOR_LOCAL_TABLE);
    join(&first);
    join(&second);
    host_greet_clients(host);
    plan game;
    parlor_error error;
    ck_assert_int_eq(plan_game(host, &game, catalog_find(&plugins, "2048", PARLOR_GAME, &error),
                               seeded, NULL, &error),
                     0);
    play_begin(host->main, &game);
}

static void quit_when_idle(uv_idle_t *idle) {
    if (!TAILQ_EMPTY(&host->runnable) || !TAILQ_EMPTY(&host->costly))
        return;
    leave(&first);
    leave(&second);
    leave(&third);
    core_quit(host);
    uv_close((uv_handle_t *)idle, NULL);
}

/* An exit status of 0 also says that the loop closed with no handle left. */
static void run(void) {
    uv_idle_t idle;
    uv_idle_init(&host->loop, &idle);
    uv_idle_start(&idle, quit_when_idle);
    ck_assert_int_eq(host_run(host), 0);
    catalog_free(&plugins);
    settings_free(&options);
}

static void restart_on_first_move(subscriber *self, const parlor_event *event) {
    if (event->type == PARLOR_EVENT_MOVE && event->table->seq == 2)
        say(self, "new");
}

TEST(a_command_submitted_mid_event_waits_for_everyone) {
    begin();
    first.react = restart_on_first_move;
    say(&second, "left");
    run();
    ck_assert_str_eq(own_text(&first.heard), "start1 move2 over3 start4");
    ck_assert_str_eq(own_text(&second.heard), "start1 move2 over3 start4");
}

static void move_on_over(subscriber *self, const parlor_event *event) {
    if (event->type == PARLOR_EVENT_OVER)
        say(self, "left");
}

TEST(nothing_comes_between_the_events_of_one_command) {
    begin();
    first.react = move_on_over;
    say(&second, "new");
    run();
    ck_assert_str_eq(own_text(&second.heard), "start1 over2 start3 move4");
}

static void leave_on_move(subscriber *self, const parlor_event *event) {
    if (event->type == PARLOR_EVENT_MOVE) {
        say(self, "new"); /* dropped with the client */
        leave(self);
    }
}

TEST(leaving_mid_event_costs_the_others_nothing) {
    begin();
    first.react = leave_on_move;
    say(&second, "left");
    say(&second, "up");
    run();
    ck_assert_str_eq(own_text(&first.heard), "start1 move2");
    ck_assert_str_eq(own_text(&second.heard), "start1 move2 move3");
}

static void remove_second(subscriber *self, const parlor_event *event) {
    if (event->type == PARLOR_EVENT_MOVE)
        leave(&second);
}

TEST(one_removed_mid_event_hears_no_more) {
    begin();
    first.react = remove_second;
    say(&first, "left");
    say(&first, "up");
    run();
    ck_assert_str_eq(own_text(&first.heard), "start1 move2 move3");
    ck_assert_str_eq(own_text(&second.heard), "start1");
}

static void bring_third(subscriber *self, const parlor_event *event) {
    if (event->type == PARLOR_EVENT_OVER)
        join(&third);
}

TEST(one_who_joins_mid_event_begins_with_the_position) {
    begin();
    first.react = bring_third;
    say(&second, "new");
    say(&second, "left");
    run();
    ck_assert_str_eq(own_text(&third.heard), "state3 move4");
}

TEST(replies_go_to_the_asker_alone) {
    begin();
    say(&first, "legal");
    say(&first, "nonsense");
    say(&first, "state");
    run();
    ck_assert_str_eq(own_text(&first.heard), "start1 legal1 error1 state1");
    ck_assert_str_eq(own_text(&second.heard), "start1");
}

static void burn_time(subscriber *self, const parlor_event *event) {
    for (uint64_t began = uv_hrtime(); event->line && uv_hrtime() - began < 2000000;)
        continue;
    if (event->line && event->table->seq == 6)
        for (int i = 0; i < 4; i++)
            say(&second, "ping");
}

/* Taking turns one by one, the four would be answered among as many new games. */
TEST(one_whose_commands_are_costly_waits_for_the_others) {
    begin();
    first.react = burn_time;
    for (int i = 0; i < 8; i++)
        say(&first, "new");
    run();
    const char *heard = own_text(&second.heard);
    assert_contains(heard, "start7 pong7");
    ck_assert(!strstr(heard, "pong13"));
}

TEST(a_flood_is_refused_and_starves_nobody) {
    begin();
    int accepted = 0;
    while (client_submit(first.client, "new", 3) == 0)
        accepted++;
    ck_assert_int_eq(client_submit(first.client, "new", 3), PARLOR_EFULL);
    say(&second, "ping");
    run();
    ck_assert_uint_eq(count_of(own_text(&first.heard), "over"), (size_t)accepted);
    assert_contains(own_text(&second.heard), "start1 over2 start3 pong3 over4");
}
