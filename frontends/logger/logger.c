/* The journal in files: a log for each game in the data folder, or one --log for them all. */
#include "kit/disk/logfile.h"
#include "kit/disk/logs.h"
#include "kit/io/handles.h"
#include "writer.h"

#include <parlor/vitals.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

typedef struct logger {
    parlor_journal journal; /* first, so that the journal is its logger */
    parlor_health health;
    const parlor_host *host;
    mailbox mail;
    writer writer;
    parlor_log *chosen;  /* the --log file, which takes everything at the local table */
    int64_t latest_name; /* the time in the newest log's name */
    handles handles;
    uv_prepare_t flush;
} logger;

/* A game that is replayed or watched is logged only for someone who asks for the logger. */
static bool is_logged(const logger *l, const parlor_table *table) {
    const char *frontends = l->host->setting(l->host, "frontend");
    return !table->timeline || table->joined ||
           (table == l->host->table && (l->chosen || (frontends && strstr(frontends, "logger"))));
}

/* Names sort by time, and the id keeps those of different processes apart. Several may keep the
 * same game of another host. */
static char *next_name(logger *l, const parlor_table *table, const char *game) {
    const parlor_host *host = l->host;
    l->latest_name = MAX(unix_milliseconds(), l->latest_name + 1);
    char date[32];
    struct tm utc;
    time_t seconds = (time_t)(l->latest_name / 1000);
    strftime(date, sizeof date, "%Y-%m-%d_%H%M%S", gmtime_r(&seconds, &utc));
    bool scored = !table->timeline && !str_equal(host->setting(host, "no-scores"), "on");
    char owner[PARLOR_ID + 24];
    PRINT(owner, "%s", table->id);
    if (table->timeline)
        PRINT(owner, "%s-%d", table->id, (int)getpid());
    return str_format("%s/%s.%03d_%s_%s%s", host->serving ? HOSTED_LOGS : LOCAL_LOGS, date,
                      (int)(l->latest_name % 1000), owner, game,
                      scored ? LOG_ENDING : UNSCORED_LOG_ENDING);
}

static parlor_log *begin(parlor_journal *self, const parlor_table *table, const char *game) {
    logger *l = (logger *)self;
    const char *folder = l->host->data_folder;
    if (!is_logged(l, table))
        return NULL;
    char *name = folder && !l->chosen ? next_name(l, table, game) : NULL;
    parlor_log *log = l->chosen
                          ? l->chosen
                          : writer_begin(&l->writer, name, name ? log_path_of(folder, name) : NULL);
    writer_assign(log, table->timeline ? "" : table->id);
    return log;
}

static int reopen(parlor_journal *self, const char *name, parlor_log **log, parlor_error *error) {
    logger *l = (logger *)self;
    return writer_reopen(&l->writer, str_copy(name), log_path_of(l->host->data_folder, name), false,
                         log, error);
}

static const char *name_of(const parlor_log *log) {
    return log->name;
}

static const char *trouble(parlor_health *self) {
    return writer_trouble(&CONTAINER_OF(self, logger, health)->writer);
}

static int open_chosen(logger *l, const char *path, parlor_error *error) {
    const parlor_host *host = l->host;
    if (writer_reopen(&l->writer, NULL, str_copy(path), true, &l->chosen, error) < 0)
        return PARLOR_EFAIL;
    l->chosen->is_lasting = true;
    struct stat about;
    if (fstat(l->chosen->file.fd, &about) < 0 || !S_ISREG(about.st_mode))
        return 0;
    l->chosen->name = realpath(path, NULL);
    if (logfile_check_ours(path, error) < 0 ||
        disk_mend(&l->writer.disk, &l->chosen->file, error) < 0)
        return PARLOR_EFAIL;
    if (!str_equal(host->setting(host, "resume"), "on") || about.st_size == 0)
        return 0;
    const parlor_table *table;
    int status = host->resume(host, path, false, &table, error);
    if (status == PARLOR_RESUMED && writer_claim(l->chosen, table->id, error) < 0)
        return PARLOR_EFAIL;
    if (status < 0) {
        set_error(error, "%s; a new game begins", error->message);
        host->warn(host, error->message);
    }
    return 0;
}

static void before_waiting(uv_prepare_t *prepare) {
    writer_flush(prepare->data);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    const char *path = host->setting(host, "log");
    if (path && host->serving)
        return INVALID(error, "a host keeps a log for each game, so --log does not apply");
    logger *l = *instance = mem_alloc(1, sizeof *l);
    l->journal = (parlor_journal){.begin = begin,
                                  .reopen = reopen,
                                  .claim = writer_claim,
                                  .name = name_of,
                                  .append = writer_append,
                                  .secure = writer_secure,
                                  .close = writer_close};
    l->health.trouble = trouble;
    l->host = host;
    l->handles.loop = host->loop;
    mailbox_open(&l->mail, host);
    writer_start(&l->writer, host, &l->mail);
    handles_prepare(&l->handles, &l->flush, before_waiting, &l->writer);
    return path ? open_chosen(l, path, error) : 0;
}

static void on_closed(void *instance) {
    logger *l = instance;
    const parlor_host *host = l->host;
    free(l);
    host->stopped(host);
}

static void on_writer_stopped(void *instance) {
    logger *l = instance;
    writer_free(&l->writer);
    mailbox_close(&l->mail, on_closed, l);
}

static void on_handles_closed(void *instance) {
    logger *l = instance;
    writer_stop(&l->writer, on_writer_stopped, l);
}

static void stop(void *instance) {
    logger *l = instance;
    handles_close(&l->handles, on_handles_closed, l);
}

static void *extension(void *instance, const char *name) {
    if (str_equal(name, PARLOR_HEALTH))
        return &((logger *)instance)->health;
    return str_equal(name, PARLOR_JOURNAL) ? instance : NULL;
}

static const parlor_option options[] = {
    {"log", "FILE", NULL, NULL, "append every game to FILE, and keep no other log",
     PARLOR_OPTION_IMPLIES},
    {0},
};

static const parlor_service service = {
    .flags = PARLOR_SERVICE_FRONTEND | PARLOR_SERVICE_KEEPER,
    .start = start,
    .stop = stop,
    .extension = extension,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "logger", .version = PARLOR_VERSION,
              .summary = "keeps games as JSON Lines, to resume and replay", .options = options,
              .service = &service);
