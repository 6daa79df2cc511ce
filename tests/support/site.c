#include "support/site.h"

#include "support/web.h"

#include <glob.h>
#include <pwd.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *program(const char *name) {
    glob_t found;
    ck_assert_msg(glob(textf("/usr/lib/postgresql/*/bin/%s", name), 0, NULL, &found) == 0,
                  "Debian's postgresql package is not installed");
    const char *path = textf("%s", found.gl_pathv[found.gl_pathc - 1]);
    globfree(&found);
    return path;
}

/* PostgreSQL refuses to run as root. */
static process *start_as_owner(const char *command) {
    const char *owner = getuid() ? "" : "--reuid nobody --regid nogroup --clear-groups";
    return process_start(
        ARGV("sh", "-c", textf("cd / && exec setpriv %s --pdeathsig QUIT %s", owner, command)));
}

static void run_as_owner(const char *command) {
    outcome done = process_finish(start_as_owner(command));
    ck_assert_msg(done.status == 0, "%s: %s", command, done.err);
}

/* Each line is a statement. */
static void run_alone(const char *folder, const char *database, const char *lines) {
    process *alone =
        start_as_owner(textf("%s --single -F -D %s %s", program("postgres"), folder, database));
    stream_write(alone->io, lines, strlen(lines));
    assert_lacks(process_finish(alone).err, "ERROR");
}

/* The tests of one program run in turn, and share a cluster to copy from, which is kept small. */
static const char *make_folder(void) {
    const char *root = getenv("PARLOR_SANDBOXES"), *all = textf("%s/postgresql", root);
    const char *fresh = textf("%s/fresh", all), *own = textf("%s/%d", all, (int)getpid());
    if (mkdir(all, 0700) == 0) {
        const struct passwd *nobody = getpwnam("nobody");
        ck_assert(getuid() || (chmod(root, 0711) == 0 && chown(all, nobody->pw_uid, 0) == 0));
        run_as_owner(
            textf("%s --no-sync --wal-segsize 2 -A trust -U postgres -E UTF8 --no-locale %s",
                  program("initdb"), fresh));
        run_alone(fresh, "postgres",
                  "CREATE ROLE parlor LOGIN\nCREATE DATABASE parlor OWNER parlor\n");
        run_alone(fresh, "parlor",
                  "UPDATE pg_database SET datistemplate = false\nDROP DATABASE template0\n"
                  "DROP DATABASE template1\nDROP DATABASE postgres\n");
    }
    run_as_owner(textf("cp -a %s %s", fresh, own));
    return own;
}

/* It ends its own children, which SIGKILL would leave to find out for themselves. */
static void stop_server(void *thing) {
    process *server = thing;
    if (server->pid) {
        kill(server->pid, SIGQUIT);
        waitpid(server->pid, NULL, 0);
        server->pid = 0;
    }
}

void database_start(database_server *db) {
    db->process = start_as_owner(textf(
        "%s -D %s -h 127.0.0.1 -p %s -k '' -c dynamic_shared_memory_type=mmap %s",
        program("postgres"), db->folder, port_of(db->address),
        db->flushes ? "-c min_wal_size=512MB -c max_wal_size=1GB" : "-F -c shared_buffers=16MB"));
    own(db->process, stop_server);
    process_announced(db->process, "ready to accept connections");
}

database_server *database_open(bool flushes) {
    database_server *db = own(mem_alloc(1, sizeof *db), free);
    *db = (database_server){.address = free_address(), .folder = make_folder(), .flushes = flushes};
    db->url = textf("postgresql://parlor@%s/parlor", db->address);
    database_start(db);
    if (flushes) /* A server that has run for a while reuses its WAL files, and makes no more. */
        database_ask(db, "SELECT count(pg_logical_emit_message(false, '', repeat('x', 1000000)))"
                         " FROM generate_series(1, 250); CHECKPOINT; CHECKPOINT");
    return db;
}

void database_stop(database_server *db, int signal_number) {
    process_kill(db->process, signal_number);
}

static const char *ask_at(const char *url, const char *sql) {
    outcome asked = process_run(textf("SET search_path = parlor; %s", sql),
                                ARGV(program("psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", url));
    ck_assert_msg(asked.status == 0, "%s: %s", sql, asked.err);
    return textf("%.*s", (int)MAX(strlen(asked.out), 1) - 1, asked.out);
}

const char *database_ask(const database_server *db, const char *sql) {
    return ask_at(replaced(db->url, "parlor@", "postgres@"), sql);
}

const char *site_logs(const char *url) {
    return ask_at(url, "SELECT string_agg(log_of(id), '' ORDER BY started) FROM games");
}

process *site_host(const database_server *db) {
    process *host = SITE_HOST(db->url, NULL);
    process_address(host);
    return host;
}

const char *site_health(const process *host) {
    const char *response = web_get(web_site(host), "/health", "");
    return textf("%.3s %s", response + strlen("HTTP/1.1 "), between(response, "\r\n\r\n", "\n"));
}

process *haproxy_start(const char *configuration, const char *address) {
    const char *path = absolute(textf("haproxy-%s.cfg", port_of(address)));
    file_write(path, textf("global\n    nbthread 1\n    maxconn 400\n%s", configuration));
    process *proxy = process_start(ARGV("/usr/sbin/haproxy", "-db", "-f", path));
    WAIT_UNTIL(is_listening(address) || strstr(process_errors(proxy), "ALERT"));
    ck_assert_msg(is_listening(address), "%s", process_errors(proxy));
    return proxy;
}

process *database_detour(const database_server *db, const char **url) {
    const char *address = free_address();
    *url = replaced(db->url, db->address, address);
    return haproxy_start(textf("listen detour\n    timeout connect 5s\n    timeout client 5m\n"
                               "    timeout server 5m\n    bind %s\n    server db %s\n",
                               address, db->address),
                         address);
}

size_t site_fetch_logs(const database_server *db) {
    char *rest = textf("%s", database_ask(db, "SELECT '#' || id || ' ' || log_of(id) FROM games"));
    size_t count = 0;
    for (char *start = rest, *end; *start; start = end, count++) {
        end = strstr(start, "\n\n#") ? strstr(start, "\n\n#") + 2 : start + strlen(start);
        const char *text = strchr(start, ' ') + 1;
        file_write_bytes(
            textf(DATA_FOLDER "/hosted/%.*s.jsonl", (int)(text - start - 2), start + 1), text,
            (size_t)(end - text) - (*end != 0));
    }
    return count;
}
