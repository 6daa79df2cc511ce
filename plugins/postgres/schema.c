#include "schema.h"

#include <inttypes.h>

enum { SCHEMA_VERSION = 1 };

static const char VERSION_1[] = {
#include "version_1.inc"
};

/* The lock comes first, so that hosts which start together see what the first of them has made. An
 * operator may have made the empty schema, for a role that may not. */
static const char PREPARE[] =
    "BEGIN; SELECT pg_advisory_xact_lock(hashtext('parlor schema'));"
    "DO $$ BEGIN"
    "  IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'parlor') THEN"
    "    CREATE SCHEMA parlor;"
    "  END IF;"
    " END $$;"
    "CREATE TABLE IF NOT EXISTS parlor.schema_version"
    "  (part text PRIMARY KEY, version int NOT NULL)";

static int check_server(const db_link *l, parlor_error *error) {
    enum { OLDEST = 13 };
    const char *encoding = PQparameterStatus(l->connection, "server_encoding");
    if (PQserverVersion(l->connection) < OLDEST * 10000)
        return FAIL(error, "Parlor needs PostgreSQL %d or later", OLDEST);
    if (!str_equal(encoding, "UTF8") && !str_equal(encoding, "SQL_ASCII"))
        return FAIL(error, "its encoding is %s; make it with: createdb -E UTF8 -T template0",
                    encoding);
    return 0;
}

int schema_bring_up_to_date(db_link *l, parlor_error *error) {
    if (check_server(l, error) < 0 || link_script(l, PREPARE, error) < 0)
        return PARLOR_EFAIL;
    PGresult *rows = link_ask(
        l, query_of("SELECT max(version) FROM schema_version WHERE part = 'site'", ""), error);
    if (!rows)
        return PARLOR_EFAIL;
    int64_t version = cell_number(rows, 0, 0);
    PQclear(rows);
    if (version > SCHEMA_VERSION)
        return FAIL(error,
                    "its schema, version %" PRId64 ", is newer than this Parlor knows (%d) and is "
                    "left as it is; upgrade Parlor",
                    version, SCHEMA_VERSION);
    if (version < 1 && (link_script(l, VERSION_1, error) < 0 ||
                        link_script(l, "INSERT INTO schema_version VALUES ('site', 1)", error) < 0))
        return PARLOR_EFAIL;
    return link_script(l, "COMMIT", error);
}
