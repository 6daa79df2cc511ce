/* /health, as a load balancer sees it. */
#include "support/hardship.h"
#include "support/hosting.h"
#include "support/web.h"

#include <sqlite3.h>

#define SERVE_SITE(...) SERVE("--http", "0", __VA_ARGS__)

static bool says(const process *server, const char *status, const char *word) {
    const char *answer = web_get(web_site(server), "/health", "");
    return strstr(answer, status) && str_ends_with(answer, textf("\r\n\r\n%s\n", word));
}

#define await_health(server) WAIT_UNTIL(says(server, "200 OK", "ok"))
#define await_trouble(server, word) WAIT_UNTIL(says(server, "503 Service", word))

TEST(any_probe_is_answered_whatever_host_it_names) {
    const char *site = web_site(SERVE_SITE(NULL));
    assert_status(web_exchange(site, "GET /health HTTP/1.0\r\n\r\n"), 200);
    assert_status(web_exchange(site, "GET /health?x=1 HTTP/1.0\r\nHost: pool-7\r\n\r\n"), 200);
    const char *head = web_exchange(site, "HEAD /health HTTP/1.0\r\nHost: pool-7\r\n\r\n");
    assert_status(head, 200);
    assert_contains(head, "Cache-Control: no-store");
    ck_assert(str_ends_with(head, "\r\n\r\n"));
    assert_status(web_exchange(site, "DELETE /health HTTP/1.0\r\n\r\n"), 405);
    assert_status(web_exchange(site, "GET /basic HTTP/1.0\r\nHost: pool-7\r\n\r\n"), 403);
}

static const char *const keepers[] = {NULL, "--no-log", "--no-scores"};

TEST_EACH(a_full_disk_shows_though_nobody_moves, keepers) {
    if (!small_disk_mount_sized(8))
        return;
    process *server = SERVE_SITE(keepers[_i]);
    await_health(server);
    small_disk_fill();
    await_trouble(server, "full");
    small_disk_make_room();
    await_health(server);
}

TEST(a_read_only_folder_shows_though_nobody_moves) {
    obey_permissions();
    process *server = SERVE_SITE(NULL);
    WAIT_UNTIL(file_exists(DATA_FOLDER "/hosted.reserve"));
    await_health(server);
    make_data_read_only();
    await_trouble(server, "read-only");
    WAIT_UNTIL(strstr(process_errors(server), "Z health: read-only\n"));
    assert_clean(SHELL("chmod -R u+w data"));
    await_health(server);
    WAIT_UNTIL(strstr(process_errors(server), "Z health: ok, no longer "));
}

TEST(a_write_that_fails_shows_until_it_has_been_made_good) {
    process *server = SERVE_SITE("--no-scores");
    guest x, o;
    guests_pair(server, &x, &o);
    limit_file_size(server, 1);
    guests_play(&x, &o, "1 4");
    await_trouble(server, "full");
    limit_file_size(server, RLIM_INFINITY);
    await_health(server);
    ck_assert_uint_eq(count_of(hosted_logs(), "\"event\":\"move\""), 2);
}

TEST(a_ledger_that_cannot_be_written_shows) {
    file_write(DATA_FOLDER "/scores.db", "");
    sqlite3 *db;
    ck_assert_int_eq(sqlite3_open(DATA_FOLDER "/scores.db", &db), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(db, "PRAGMA user_version = 99", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(db);
    process *server = SERVE_SITE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2 5 3");
    await_trouble(server, "failing");
    assert_clean(SHELL("rm " DATA_FOLDER "/scores.db"));
    await_health(server);
}
