/* Quotas by address. Tests can only come from loopback, which is exempt, so these are in-process.
 */
#include "support/test.h"

#include "host/host.h"
#include "host/lobby/opening.h"
#include "host/tables/attendance.h"

static void ignore(void *user, const parlor_event *event) {
}

/* Each time on a new connection, which then goes. */
static int open_table_from(core *c, const char *peer) {
    plan game;
    parlor_error error;
    parlor_client *guest = client_admit(c, peer, PARLOR_CLIENT_PLAYS, ignore, NULL, &error);
    ck_assert_int_eq(plan_from_text(c, &game, textf("2048"), &error), 0);
    int status = opening_for(&guest, 1, &game, false, &error);
    if (status < 0)
        assert_contains(error.message, "one address can have 3 tables");
    client_disconnect(guest);
    clients_reap(c);
    return status;
}

TEST(reconnecting_does_not_reset_the_quota_of_tables) {
    settings options;
    catalog plugins = {0};
    parlor_error error;
    settings_open(&options);
    settings_set_flag(&options, "max-tables-per-address", "3");
    catalog_add_folder(&plugins, PARLOR_PLUGINS);
    core *c = host_open(&plugins, &options, true);
    ck_assert_int_eq(limits_read(&c->limits, &options, &error), 0);
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(open_table_from(c, "192.0.2.1"), i < 3 ? 0 : PARLOR_EFULL);
        ck_assert_int_eq(open_table_from(c, ""), 0);
    }
    ck_assert_int_eq(open_table_from(c, "192.0.2.2"), 0);
    core_quit(c);
    ck_assert_int_eq(host_run(c), 0);
    catalog_free(&plugins);
    settings_free(&options);
}
