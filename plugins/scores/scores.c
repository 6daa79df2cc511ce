/* The ledger in SQLite. Records come from the host's tables, through the backlog, and from the
 * logs, through the scanner in scan/. With --no-scores it is a temporary index, so that games can
 * still be found. */
#include "backlog.h"
#include "kit/base/text.h"
#include "kit/disk/logs.h"
#include "queries.h"
#include "rows.h"
#include "scan/scanner.h"

#include <stdlib.h>

/* A host writes the results of many games at once. */
enum { HOST_REST_MS = 50, LOCAL_REST_MS = 5 };

typedef struct scores {
    parlor_ledger ledger; /* first, so that the ledger is its service */
    const parlor_host *host;
    mailbox mail;
    database db;
    backlog backlog;
    scanner scanner;
} scores;

static void put(parlor_ledger *self, const parlor_record *record) {
    backlog_put(&((scores *)self)->backlog, record);
}

static void secure(parlor_ledger *self, parlor_secured *done, void *user) {
    backlog_secure(&((scores *)self)->backlog, done, user);
}

typedef struct question {
    const parlor_search *search;
    parlor_record_taker *take_game; /* or else: */
    parlor_score_taker *take_score;
    void *user;
} question;

static void answer(connection *c, void *user) {
    const question *q = user;
    if (q->take_game)
        query_games(c, q->search, q->take_game, q->user);
    else
        query_scores(c, q->search, q->take_score, q->user);
}

/* A file that has only just taken the place of ours may lack any game, until the logs are read. */
static int ask(scores *s, question q, parlor_error *error) {
    bool flushed = backlog_flush(&s->backlog, error);
    uint64_t replacements = database_look(&s->db);
    int freshness = scanner_await(&s->scanner, q.search->patience, error);
    parlor_error cause;
    int status = database_transact(&s->db, TO_READ, answer, &q, &cause);
    if (freshness == 0 && database_look(&s->db) != replacements)
        freshness = PARLOR_INCOMPLETE;
    backlog_note_use(&s->backlog);
    if (status < 0)
        *error = cause;
    return status < 0 ? PARLOR_EFAIL : flushed ? freshness : PARLOR_BEHIND;
}

static int find_games(parlor_ledger *self, const parlor_search *search, parlor_record_taker *take,
                      void *user, parlor_error *error) {
    return ask((scores *)self, (question){search, take, NULL, user}, error);
}

static int find_scores(parlor_ledger *self, const parlor_search *search, parlor_score_taker *take,
                       void *user, parlor_error *error) {
    return ask((scores *)self, (question){search, NULL, take, user}, error);
}

typedef struct exclusion {
    const char *id;
    bool allowed;
} exclusion;

static void write_exclusion(connection *c, void *user) {
    const exclusion *e = user;
    rows_exclude(c, e->id, e->allowed);
}

static int exclude(parlor_ledger *self, const char *id, bool allowed, parlor_error *error) {
    scores *s = (scores *)self;
    int status = PARLOR_EFULL;
    for (int i = 0; i < TRIES_WHILE_LOCKED && status == PARLOR_EFULL; i++)
        status =
            database_transact(&s->db, TO_KEEP, write_exclusion, &(exclusion){id, allowed}, error);
    backlog_note_use(&s->backlog);
    return status < 0 ? PARLOR_EFAIL : 0;
}

static void on_replaced(void *instance) {
    scanner_scan_again(&((scores *)instance)->scanner);
}

static void on_written(void *instance, bool dropped_some) {
    scores *s = instance;
    if (dropped_some)
        scanner_scan_again(&s->scanner);
    scanner_prune_again(&s->scanner);
}

static void on_used(void *instance) {
    backlog_note_use(&((scores *)instance)->backlog);
}

static void on_closed(void *instance) {
    scores *s = instance;
    const parlor_host *host = s->host;
    free(s);
    host->stopped(host);
}

/* Nobody is served any more, so the loop can wait for the file to close. */
static void on_backlog_stopped(void *instance) {
    scores *s = instance;
    backlog_free(&s->backlog);
    scanner_free(&s->scanner);
    database_free(&s->db);
    mailbox_close(&s->mail, on_closed, s);
}

static void on_scanner_stopped(void *instance) {
    backlog_stop(&((scores *)instance)->backlog);
}

static void stop(void *instance) {
    scanner_stop(&((scores *)instance)->scanner);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    const char *megabytes = host->serving ? host->setting(host, "log-budget") : NULL;
    uint64_t budget = 0;
    if (megabytes && number_option("log-budget", megabytes, 1, UINT32_MAX, &budget, error) < 0)
        return PARLOR_EINVAL;
    scores *s = *instance = mem_alloc(1, sizeof *s);
    s->ledger = (parlor_ledger){put, secure, find_games, find_scores, exclude};
    s->host = host;
    s->db = (database){.folder = host->data_folder,
                       .is_private = str_equal(host->setting(host, "no-scores"), "on"),
                       .mail = &s->mail,
                       .replaced = on_replaced,
                       .user = s};
    s->backlog = (backlog){.db = &s->db,
                           .shortest_rest = host->serving ? HOST_REST_MS : LOCAL_REST_MS,
                           .written = on_written,
                           .stopped = on_backlog_stopped,
                           .user = s};
    s->scanner =
        (scanner){.indexer = {.db = &s->db,
                              .reader = host->extension(host, PARLOR_LOG_READER),
                              .warns = host->serving || host->setting(host, NAMES_BAD_LOGS)},
                  .serving = host->serving,
                  .budget = host->data_folder ? budget << 20 : 0,
                  .used = on_used,
                  .stopped = on_scanner_stopped,
                  .user = s};
    mailbox_open(&s->mail, host);
    database_init(&s->db);
    backlog_start(&s->backlog);
    scanner_start(&s->scanner);
    return 0;
}

static void *extension(void *instance, const char *name) {
    if (str_equal(name, PARLOR_HEALTH))
        return &((scores *)instance)->backlog.health;
    return str_equal(name, PARLOR_LEDGER) ? instance : NULL;
}

static const parlor_option options[] = {
    {"log-budget", "MIB", NULL, NULL,
     "serve: delete the oldest logs of finished games to stay below this size", 0},
    {0},
};

static const parlor_service service = {
    .flags = PARLOR_SERVICE_KEEPER,
    .start = start,
    .stop = stop,
    .extension = extension,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "scores", .version = PARLOR_VERSION,
              .summary = "keeps the ledger of games and scores in SQLite", .options = options,
              .service = &service);
