/* Keeps a log of each game, or one --log of them all, and finds the game to resume. */
#include "budget.h"
#include "history.h"
#include "kit/base/text.h"
#include "kit/io/files.h"
#include "kit/io/logfile.h"
#include "kit/io/logs.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct logger {
    shelf shelf;     /* first, so that a shelf is its logger */
    journal *chosen; /* the --log file, which takes everything at the local table */
    journal **by_slot;
    size_t slots;
    budget budget;
    handles handles;
    uv_prepare_t flush;
} logger;

static journal **journal_at(logger *l, const parlor_table *table) {
    l->by_slot = mem_grow(l->by_slot, &l->slots, table->slot, sizeof(journal *));
    return &l->by_slot[table->slot];
}

static void retire(journal **j) {
    if (*j)
        journal_close(*j);
    *j = NULL;
}

/* A game from a log or another host is logged again only for someone who asks for the logger. */
static bool is_logged(const logger *l, const parlor_table *table) {
    const parlor_host *host = l->shelf.host;
    const char *frontends = host->setting(host, "frontend");
    return !table->timeline ||
           (table == host->table && (l->chosen || (frontends && strstr(frontends, "logger"))));
}

static void on_event(void *instance, const parlor_event *event) {
    logger *l = instance;
    if (event->type == PARLOR_EVENT_CLOSE)
        retire(journal_at(l, event->table));
    if (!event->log_line || !is_logged(l, event->table))
        return;
    if (l->chosen) {
        journal_add(l->chosen, event->log_line);
        return;
    }
    journal **j = journal_at(l, event->table);
    if (event->type == PARLOR_EVENT_START)
        retire(j);
    if (!*j)
        *j = journal_begin(&l->shelf, event->table->game->name);
    journal_add(*j, event->log_line);
    budget_spend(&l->budget, strlen(event->log_line));
}

static int mend(const parlor_host *host, int fd, const char *path, parlor_error *error) {
    int status = logfile_mend(fd, path, error);
    if (status > 0)
        host->warn(host, error->message);
    return MIN(status, 0);
}

static void warn_of_unusable(const parlor_host *host, const char *path, parlor_error *cause) {
    bool damaged = logfile_check_ours(path, cause) == 0;
    char *text =
        str_format("%s; that %slog is left as it is%s", cause->message, damaged ? "damaged " : "",
                   host->serving ? "" : ", and a new game begins");
    host->warn(host, text);
    free(text);
}

/* Returns false to go on to an older log. */
static bool try_resuming(logger *l, const char *path) {
    const parlor_host *host = l->shelf.host;
    parlor_error error;
    int fd = logfile_claim(path, false, &error);
    if (fd < 0)
        return false;
    const parlor_table *table;
    int outcome = host->resume(host, path, true, &table, &error);
    if (outcome < 0)
        warn_of_unusable(host, path, &error);
    bool sound = outcome == PARLOR_RESUMED || outcome == PARLOR_FINISHED;
    bool mended = sound && mend(host, fd, path, &error) == 0;
    if (outcome != PARLOR_RESUMED) {
        close(fd);
        return outcome != PARLOR_UNRELATED;
    }
    journal *j = *journal_at(l, table) = journal_adopt(&l->shelf, fd, path);
    if (!mended)
        journal_give_up(j, error.message);
    return true;
}

static void resume_newest(logger *l) {
    file_list logs = list_files(l->shelf.folder, LOG_ENDING, NEWEST_FIRST);
    for (size_t i = 0; i < logs.count; i++)
        if (logs.items[i].size > 0 && try_resuming(l, logs.items[i].path))
            break;
    file_list_free(&logs);
}

static int start_hosting(logger *l, parlor_error *error) {
    const parlor_host *host = l->shelf.host;
    if (host->setting(host, "log"))
        return INVALID(error, "a host keeps a log for each game, so --log does not apply");
    const char *megabytes = host->setting(host, "log-budget");
    uint64_t limit = 0;
    if (megabytes && number_option("log-budget", megabytes, 1, UINT32_MAX, &limit, error) < 0)
        return PARLOR_EINVAL;
    if (!host->data_folder)
        return 0;
    l->shelf.folder = str_format("%s/hosted", host->data_folder);
    file_list logs = list_files(l->shelf.folder, LOG_ENDING, NEWEST_FIRST);
    for (size_t i = 0; i < logs.count; i++)
        if (logs.items[i].size > 0 && !history_is_over(&logs.items[i]))
            try_resuming(l, logs.items[i].path);
    file_list_free(&logs);
    l->budget = (budget){.shelf = &l->shelf, .limit = limit << 20};
    budget_spend(&l->budget, 0);
    return 0;
}

static int open_chosen(logger *l, const char *path, bool resuming, parlor_error *error) {
    const parlor_host *host = l->shelf.host;
    int fd = logfile_claim(path, true, error);
    if (fd < 0)
        return PARLOR_EFAIL;
    l->chosen = journal_adopt(&l->shelf, fd, path);
    if (mend(host, fd, path, error) < 0)
        return PARLOR_EFAIL;
    const parlor_table *table;
    if (resuming && lseek(fd, 0, SEEK_END) > 0 &&
        host->resume(host, path, false, &table, error) < 0)
        warn_of_unusable(host, path, error);
    return 0;
}

static void on_command(void *instance, parlor_request *request, const char *text) {
    history_answer(instance, request);
}

static void before_waiting(uv_prepare_t *prepare) {
    shelf_flush(prepare->data);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    logger *l = *instance = mem_alloc(1, sizeof *l);
    l->shelf.host = host;
    TAILQ_INIT(&l->shelf.due);
    TAILQ_INIT(&l->shelf.stranded);
    l->handles.loop = host->loop;
    handles_prepare(&l->handles, &l->flush, before_waiting, &l->shelf);

    if (host->serving)
        return start_hosting(l, error);
    l->shelf.folder = host->data_folder ? logs_folder(host->data_folder) : NULL;
    const char *path = host->setting(host, "log");
    bool resuming = str_equal(host->setting(host, "resume"), "on");
    if (path)
        return open_chosen(l, path, resuming, error);
    if (resuming && l->shelf.folder)
        resume_newest(l);
    return 0;
}

static void on_closed(void *instance) {
    logger *l = instance;
    const parlor_host *host = l->shelf.host;
    free(l->shelf.folder);
    free(l->by_slot);
    free(l);
    host->stopped(host);
}

static void on_emptied(shelf *s) {
    logger *l = (logger *)s;
    handles_close(&l->handles, on_closed, l);
}

static void stop(void *instance) {
    logger *l = instance;
    l->shelf.emptied = on_emptied;
    if (!l->shelf.open)
        on_emptied(&l->shelf);
    shelf_flush(&l->shelf);
    retire(&l->chosen);
    for (size_t slot = 0; slot < l->slots; slot++)
        retire(&l->by_slot[slot]);
}

static const parlor_option options[] = {
    {"log", "FILE", NULL, NULL, "append every game to FILE, not to a log each in the data folder",
     PARLOR_OPTION_IMPLIES},
    {"log-budget", "MIB", NULL, NULL,
     "serve: delete the oldest hosted logs to stay below this size", 0},
    {0},
};

static const parlor_service service = {
    .flags = PARLOR_SERVICE_FRONTEND | PARLOR_SERVICE_KEEPER,
    .start = start,
    .event = on_event,
    .stop = stop,
    .commands = "history",
    .command = on_command,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "logger", .version = PARLOR_VERSION,
              .summary = "keeps games as JSON Lines, to resume and replay", .options = options,
              .service = &service);
