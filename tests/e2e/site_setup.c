/* Reaching a site's database, its schema, and moving a lone host's data there. */
#include "support/ledger.h"
#include "support/site.h"
#include "support/web.h"

#include <stdlib.h>
#include <sys/stat.h>

#define SECRET "hunter2"

static const struct {
    const char *flag, *url, *cause;
    int status;
} mistakes[] = {
    {"--database", "mysql://ada:" SECRET "@127.0.0.1/parlor", "takes a URL such as", 2},
    {"--database", "password=" SECRET, "takes a URL such as", 2},
    {"--database", "postgresql://ada:" SECRET "%zz@127.0.0.1/parlor", "percent-encoded", 2},
    {"--database", "postgresql://ada:" SECRET "@[::1/parlor", "is no valid URL", 2},
    {"--database", "postgresql://ada:" SECRET "/x@127.0.0.1/parlor", "write @ as %40", 2},
    {"--database", "postgresql://ada:x@" SECRET "@127.0.0.1/parlor", "write @ as %40", 2},
    {"--database", "postgresql://127.0.0.1/parlor?colour=" SECRET, "query parameter", 2},
    {"--database", "postgresql://ada:" SECRET "@ADDRESS/parlor", "Connection refused", 1},
    {"--database", "postgresql://ADDRESS/parlor?password=a@" SECRET, "Connection refused", 1},
    {"--no-log", "postgresql://ada:" SECRET "@ADDRESS/parlor", "unexpected 'postgresql://...'", 2},
    {"--databse=postgresql://ada:" SECRET "@ADDRESS/parlor", NULL, "did you mean --database", 2},
};

TEST_EACH(a_wrong_url_is_a_clear_error_without_its_password, mistakes) {
    const char *url = mistakes[_i].url;
    if (url && strstr(url, "ADDRESS"))
        url = replaced(url, "ADDRESS", free_address());
    outcome run =
        RUN("", "serve", "--frontend", "spectator", "--listen", "0", mistakes[_i].flag, url);
    assert_refused(run, mistakes[_i].status, mistakes[_i].cause);
    assert_lacks(run.err, SECRET);
}

TEST(flags_and_verbs_for_a_data_folder_are_refused) {
    const char *url = textf("postgresql://%s/parlor", free_address());
    assert_refused(RUN("", "serve", "--database", url, "--no-log"), 2, "does not go with");
    assert_refused(RUN("", "admin", "backup", "file", "--database", url), 2, "pg_dump");
    assert_refused(RUN("", "admin", "import"), 2, "needs --database");
    assert_refused(RUN("", "admin", "import", "--database", url), 1, "cannot import");
}

TEST(libpqs_own_password_file_and_variables_work) {
    database_server *db = database_open(false);
    database_ask(db, "ALTER ROLE parlor PASSWORD '" SECRET "'");
    const char *rules = textf("%s/pg_hba.conf", db->folder);
    file_write(rules, "host all parlor 127.0.0.1/32 scram-sha-256\n");
    database_stop(db, SIGINT);
    database_start(db);
    const char *wrong = replaced(db->url, "parlor@", "parlor:not" SECRET "@");
    outcome refused = RUN("", "scores", "--database", wrong);
    assert_refused(refused, 1, "password authentication failed");
    assert_lacks(refused.err, SECRET);
    assert_refused(RUN("", "scores", "--database", db->url), 1, "the server wants a password");

    file_write(".pgpass", "*:*:*:parlor:" SECRET "\n");
    ck_assert_int_eq(chmod(".pgpass", 0600), 0);
    assert_clean(RUN("", "scores", "--database", db->url));
    ck_assert_int_eq(remove(".pgpass"), 0);
    setenv("PGHOST", "127.0.0.1", 1);
    setenv("PGPORT", strchr(db->address, ':') + 1, 1);
    setenv("PGUSER", "parlor", 1);
    setenv("PGPASSWORD", SECRET, 1);
    process *host = SITE_HOST("postgresql://", NULL);
    club_register(host, "Ada");
    database_stop(db, SIGINT);
    process_announced(host, "waiting for the database");
    assert_lacks(process_kill(host, SIGTERM).err, SECRET);
}

TEST(hosts_that_start_together_make_one_schema_and_refuse_a_newer_one) {
    database_server *db = database_open(false);
    process *hosts[4];
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        hosts[i] = SITE_HOST(db->url, NULL);
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        club_ask(club_register(hosts[i], textf("Player%zu", i)).io, "progress", "progress");
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        outcome ended = process_kill(hosts[i], SIGTERM);
        ck_assert_int_eq(ended.status, 0);
        assert_lacks(ended.err, "parlor: ");
    }
    ck_assert_str_eq(database_ask(db, "SELECT count(*) FROM hosts"), "0");
    ck_assert(!file_exists(DATA_FOLDER));

    database_ask(db, "UPDATE schema_version SET version = 2 WHERE part = 'site'");
    assert_refused(process_finish(SITE_HOST(db->url, NULL)), 1, "newer than this Parlor");
    assert_refused(RUN("", "admin", "ban", "Player0", "--database", db->url), 1, "newer");
    ck_assert_str_eq(database_ask(db, "SELECT count(*) FROM hosts"), "0");
}

static const char *import_into(const database_server *db) {
    outcome run = RUN("", "admin", "import", "--database", db->url);
    assert_clean(run);
    return run.out;
}

TEST(an_import_brings_everything_and_a_second_changes_nothing) {
    restore_release_data("1.0");
    process *lone = SERVE(NULL);
    account ada = club_register(lone, "Ada"), bob = club_register(lone, "Bob");
    account gone = club_register(lone, "Gone");
    const char *id = club_win(&ada, &bob);
    assert_clean(RUN("", "admin", "void", club_win(&bob, &ada)));
    club_sit(&gone, "new tictactoe vs=human days=2");
    club_meet(&ada, &bob, "rated=on");
    club_play(&ada, &bob, "1 4");
    json_t *profile = club_ask(ada.io, "player Bob", "player");
    database_server *db = database_open(false);
    assert_refused(RUN("", "admin", "import", "--database", db->url), 1, "stop it first");
    process_kill(lone, SIGTERM);

    assert_contains(import_into(db), "Accounts: 3 imported, 0 there already.\nGames: ");
    assert_contains(RUN("", "admin", "unban", "Ada").err, "before the move to a site");
    json_t *scores = parse_json(RUN("", "scores", "--json").out);
    ck_assert(
        json_equal(parse_json(RUN("", "scores", "--json", "--database", db->url).out), scores));
    assert_contains(import_into(db), "Accounts: 0 imported, 3 there already.\nGames: 0 imported");
    ck_assert(
        json_equal(parse_json(RUN("", "scores", "--json", "--database", db->url).out), scores));

    process *host = site_host(db);
    club_return(host, &ada);
    club_return(host, &bob);
    ck_assert_str_eq(each(club_return(host, &gone), "games", "table"), gone.table);
    ck_assert(json_equal(club_ask(ada.io, "player Bob", "player"), profile));
    assert_status(web_get(web_site(host), textf("/game/%s.jsonl", id), ""), 200);
    club_sit(&ada, textf("join %s", ada.table));
    club_sit(&bob, textf("rejoin %s", bob.token));
    club_play(&ada, &bob, "2 5 3");
    stream_until(ada.io, "\"change\"");
    club_ask(gone.io, "delete-account Gone", "account");

    import_into(db);
    assert_field(club_ask(ada.io, "player Ada", "player"), "ratings.tictactoe.games", "2");
    ck_assert_str_eq(each(club_ask(ada.io, "player Ada", "player"), "tallies", "wins"), "2");
    ck_assert_str_eq(club_refusal(ada.io, "player Gone"), "no-such-player");
}

TEST(an_import_is_refused_whole_if_a_name_is_another_accounts) {
    database_server *db = database_open(false);
    process *lone = SERVE(NULL), *host = site_host(db);
    account ada = club_register(lone, "Ada"), bob = club_register(lone, "Bob");
    club_win(&ada, &bob);
    process_kill(lone, SIGTERM);
    club_register(host, "BOB");
    assert_refused(RUN("", "admin", "import", "--database", db->url), 1, "the name Bob");
    ck_assert_str_eq(database_ask(db, "SELECT count(*) FROM accounts; SELECT count(*) FROM games"),
                     "1\n0");
}

TEST(a_site_that_1_1_stored_opens_and_plays_on) {
    database_server *db = database_open(false);
    assert_clean(SHELL("zcat " PARLOR_SOURCE "/tests/releases/1.1/site.sql.gz >site.sql"));
    database_ask(db, textf("SET ROLE parlor;\n%s", file_read("site.sql")));
    ck_assert_uint_eq(site_fetch_logs(db), 10);
    assert_clean(SHELL("\"$0\" verify " DATA_FOLDER "/hosted/*"));
    account ada = {.key = "ecb49d22fe14c7640a7193990dea18e9"};
    club_return(site_host(db), &ada);
    assert_field(club_ask(ada.io, "player Bob", "player"), "ratings.tictactoe.games", "2");
    assert_field(club_ask(ada.io, "join QKZRVNG", "state"), "ply", "3");
    assert_field(club_ask(ada.io, "c1", "move"), "ply", "4");
}
