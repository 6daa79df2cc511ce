/* The hosts of a site, with Debian's PostgreSQL and HAProxy on loopback, in temporary folders. */
#ifndef SUPPORT_SITE_H
#define SUPPORT_SITE_H

#include "support/club.h"
#include "support/ports.h"

/* With this in its environment, a test program runs on PostgreSQL. In a test, it is the URL. */
#define ON_A_SITE "PARLOR_TEST_SITE"

typedef struct database_server {
    const char *url; /* of an empty database, for a role that owns it and needs no password */
    const char *address;
    const char *folder;
    bool flushes;
    process *process;
} database_server;

/* It ends with the test. Only one that `flushes` waits for the disk. */
NEVER_NULL database_server *database_open(bool flushes);

/* SIGINT is an orderly stop, and SIGQUIT a crash. */
void database_stop(database_server *db, int signal_number);
void database_start(database_server *db);

/* What psql prints for a superuser's statements in that database, less the last newline. */
NEVER_NULL const char *database_ask(const database_server *db, const char *sql);

/* With a socket and a page on free ports. SITE_HOST(db->url, NULL) has no more flags. */
#define SITE_HOST(url, ...)                                                                        \
    START("serve", "--database", url, "--listen", "0", "--http", "0", __VA_ARGS__)

/* The same, once it has started. */
NEVER_NULL process *site_host(const database_server *db);

/* The status of its /health, and the word, as "503 database". */
NEVER_NULL const char *site_health(const process *host);

/* Runs HAProxy, and returns once it listens at that address. */
NEVER_NULL process *haproxy_start(const char *configuration, const char *address);

/* A way to the database that SIGSTOP cuts without a word. */
NEVER_NULL process *database_detour(const database_server *db, const char **url);

/* Those of all games, oldest first. */
NEVER_NULL const char *site_logs(const char *url);

/* Writes each game's log where a lone host would have it, and returns how many there are. */
size_t site_fetch_logs(const database_server *db);

#endif
