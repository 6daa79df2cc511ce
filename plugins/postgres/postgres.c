/* The keeper of a site: the journal, the ledger and the club's tables in PostgreSQL, and all that
 * passes between the site's hosts. Under any other subcommand than `serve` it takes no lease. */
#include "import.h"
#include "link/address.h"
#include "schema.h"
#include "sessions.h"
#include "site/offer.h"
#include "store/ledger.h"

#include <parlor/admin.h>
#include <parlor/vitals.h>

enum { HOST_PATIENCE_MS = 30000, TOOL_PATIENCE_MS = 3600000 };

typedef struct postgres {
    const parlor_host *host;
    char *url;
    server server;
    mailbox mail;
    membership membership;
    ledger ledger;
    sessions sessions;
    parlor_health health;
    parlor_admin admin;
} postgres;

static const char *tell_trouble(parlor_health *self) {
    return membership_is_whole(&CONTAINER_OF(self, postgres, health)->membership) ? NULL
                                                                                  : "database";
}

/* The data folder's own ledger has been started first, and so it is the host's. */
static int import(parlor_admin *self, const char *verb, const char *operand, parlor_error *said) {
    postgres *p = CONTAINER_OF(self, postgres, admin);
    return import_games(&p->server, p->host->extension(p->host, PARLOR_LEDGER),
                        p->host->data_folder, said);
}

static int reach_schema(server *s, parlor_error *error) {
    db_link *l = link_open(s, error);
    int status = l ? schema_bring_up_to_date(l, error) : PARLOR_EFAIL;
    link_return(l);
    return status;
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    const char *url = host->setting(host, "database");
    if (database_check_address(url ? url : "", error) < 0)
        return PARLOR_EINVAL;
    postgres *p = *instance = mem_alloc(1, sizeof *p);
    *p =
        (postgres){.host = host, .url = str_copy(url), .health = {tell_trouble}, .admin = {import}};
    server_open(&p->server, p->url, host->serving ? HOST_PATIENCE_MS : TOOL_PATIENCE_MS);
    mailbox_open(&p->mail, host);
    membership_open(&p->membership, host, &p->server, &p->mail);
    p->ledger = (ledger){.server = &p->server, .records = &p->membership.records};
    ledger_open(&p->ledger);
    sessions_open(&p->sessions, &p->server);
    int status =
        host->serving ? membership_join(&p->membership, error) : reach_schema(&p->server, error);
    return status < 0 ? FAIL(error, "cannot use the database: %s", error->message) : 0;
}

static void on_closed(void *instance) {
    postgres *p = instance;
    const parlor_host *host = p->host;
    membership_free(&p->membership);
    server_close(&p->server);
    free(p->url);
    free(p);
    host->stopped(host);
}

static void on_left(void *instance) {
    postgres *p = instance;
    mailbox_close(&p->mail, on_closed, p);
}

static void stop(void *instance) {
    membership_close(&((postgres *)instance)->membership, on_left, instance);
}

static void *extension(void *instance, const char *name) {
    postgres *p = instance;
    if (str_equal(name, PARLOR_SITE))
        return p->host->serving ? site_offer(&p->membership) : NULL;
    return str_equal(name, PARLOR_JOURNAL)  ? (void *)&p->membership.journal.offered
           : str_equal(name, PARLOR_LEDGER) ? (void *)&p->ledger.offered
           : str_equal(name, PARLOR_SQL)    ? (void *)&p->sessions.offered
           : str_equal(name, PARLOR_HEALTH) ? (void *)&p->health
           : str_equal(name, PARLOR_ADMIN)  ? &p->admin
                                            : NULL;
}

static const parlor_service service = {
    .flags = PARLOR_SERVICE_KEEPER,
    .start = start,
    .stop = stop,
    .extension = extension,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "postgres", .version = PARLOR_VERSION,
              .summary = "keeps a site of several hosts in PostgreSQL", .service = &service);
