/* Statistics and drills. Games are reviewed once, in the background, and what is found is kept in
 * progress.db; everything else is read from the ledger when it is asked for. Statistics, drills and
 * reviews each have a worker, so that none waits for another. */
#include "kit/base/text.h"
#include "kit/io/handles.h"
#include "tasks.h"

#include <parlor/admin.h>
#include <parlor/clock.h>
#include <parlor/hosting.h>
#include <stdlib.h>
#include <string.h>

/* The first board, and the end of a game, come before any review. */
enum { FIRST_LOOK_MS = 1500, AFTER_A_GAME_MS = 500 };

enum { COUNTING, DRILLING, REVIEWING, WORKERS };

typedef struct progress {
    parlor_statistics statistics; /* first, so that the extension is its service */
    parlor_admin admin;
    const parlor_host *host;
    const parlor_clock *clock;
    mailbox mail;
    handles handles;
    uv_timer_t timer;
    worker workers[WORKERS];
    int running; /* workers that have yet to stop */
    atomic_bool stopping;
    bool reviews_unasked;
    bool is_reviewing, has_looked, looks_again, has_warned;
} progress;

static task *new_task(progress *p, void (*work)(task *t, store *s), void (*done)(void *t)) {
    task *t = mem_alloc(1, sizeof *t);
    *t = (task){.work = work, .done = done, .user = p, .date = p->clock->date(p->clock)};
    return t;
}

static void review(progress *p);

static void on_reviewed(void *done) {
    task *t = done;
    progress *p = t->user;
    if (t->reply && !p->has_warned && !atomic_load(&p->stopping)) {
        parlor_error error;
        set_error(&error, "games cannot be reviewed for the statistics: %s",
                  json_text_at(t->reply, "message"));
        p->host->warn(p->host, error.message);
        p->has_warned = true;
    }
    json_decref(t->reply);
    free(t);
    p->is_reviewing = false;
    if (p->looks_again)
        review(p);
}

static void review(progress *p) {
    p->looks_again = p->is_reviewing;
    if (p->is_reviewing || atomic_load(&p->stopping))
        return;
    worker_give(&p->workers[REVIEWING],
                new_task(p, p->has_looked ? task_review_latest : task_review_all, on_reviewed));
    p->is_reviewing = p->has_looked = true;
}

static void on_timer(uv_timer_t *timer) {
    review(timer->data);
}

static void on_event(void *instance, const parlor_event *event) {
    progress *p = instance;
    if (event->type == PARLOR_EVENT_OVER && !event->table->relayed && p->reviews_unasked &&
        !uv_is_active((uv_handle_t *)&p->timer))
        uv_timer_start(&p->timer, on_timer, AFTER_A_GAME_MS, 0);
}

static void answer(const progress *p, parlor_request *request, json_t *reply) {
    char *line = json_dumps(reply, JSON_COMPACT | JSON_REAL_PRECISION(10));
    p->host->answer(request, line, NULL);
    free(line);
    json_decref(reply);
}

static bool lacks_reviews(const json_t *reply) {
    const json_t *rows = json_object_get(reply, "progress");
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (json_number_at(json_array_get(rows, i), "unreviewed"))
            return true;
    return false;
}

static void on_answered(void *done) {
    task *t = done;
    progress *p = t->user;
    bool drills = str_equal(json_text_at(t->reply, "event"), "drill");
    if ((lacks_reviews(t->reply) || (drills && !p->has_looked)) && !p->is_reviewing) {
        p->has_looked = false;
        review(p);
    }
    answer(p, t->request, t->reply);
    free(t);
}

static bool is_guest(const progress *p, const task *t) {
    return p->host->serving && !*t->who.account;
}

static json_t *refuse_guest(void) {
    return json_error_reply("not-allowed",
                            "a host keeps that only for accounts; `register NAME` makes one");
}

/* Reads "[GAME] [name=NAME]". Returns NULL, or the refusal. */
static json_t *read_operands(const progress *p, task *t, bool takes_name) {
    parlor_error error;
    char *name = strcasestr(t->words, "name=");
    if (takes_name && name) {
        *name = '\0';
        name = text_trim(name + strlen("name="));
        if (name_check(name, &error) < 0)
            return json_error_reply("bad-option", error.message);
        if (!str_equal(name, t->who.name))
            *t->who.account = '\0';
        PRINT(t->who.name, "%s", name);
    } else if (is_guest(p, t)) {
        return refuse_guest();
    }
    char *game = text_trim(t->words);
    text_lower(game);
    PRINT(t->game, "%s", game);
    set_error(&error, "there is no game '%.40s'; `games` lists them", game);
    return !*game || p->host->has_game(p->host, game)
               ? NULL
               : json_error_reply("bad-option", error.message);
}

static json_t *prepare(const progress *p, task *t, const char *line) {
    const parlor_host *host = p->host;
    const parlor_client *client = host->asker(t->request);
    const parlor_hosting *hosting = host->serving ? host->extension(host, PARLOR_HOSTING) : NULL;
    PRINT(t->who.name, "%s", host->name(client));
    PRINT(t->who.account, "%s", hosting ? hosting->account(client) : "");
    PRINT(t->words, "%s", line + strcspn(line, " "));
    if (!p->workers->store.ledger)
        return json_error_reply("unavailable", "no progress is kept, because of --no-scores");
    if (t->work == task_answer)
        return is_guest(p, t) ? refuse_guest() : NULL;
    json_t *refusal = read_operands(p, t, t->work == task_progress);
    const char *usual = host->setting(host, "game");
    PRINT(t->words, "%s", usual && host->has_game(host, usual) ? usual : DEFAULT_GAME);
    return refusal;
}

static void on_command(void *instance, parlor_request *request, const char *line) {
    progress *p = instance;
    bool counts = strncmp(line, "progress", strlen("progress")) == 0;
    bool asks = strncmp(line, "drill", strlen("drill")) == 0;
    task *t = new_task(p, counts ? task_progress : asks ? task_drill : task_answer, on_answered);
    t->request = request;
    if ((t->reply = prepare(p, t, line)))
        on_answered(t);
    else
        worker_give(&p->workers[counts ? COUNTING : DRILLING], t);
}

static int summarise(parlor_statistics *self, const char *game, const char *name, bool all,
                     const atomic_bool *cancelled, char **rows, parlor_error *error) {
    const progress *p = (progress *)self;
    store s = p->workers->store;
    s.cancelled = cancelled;
    s.date = p->clock->date(p->clock);
    return s.ledger ? task_statistics(&s, game, name, all, rows, error)
                    : FAIL(error, "no progress is kept, because of --no-scores");
}

static int import(parlor_admin *self, const char *verb, const char *operand, parlor_error *said) {
    store s = CONTAINER_OF(self, progress, admin)->workers->store;
    *said->message = '\0';
    return store_import(&s, said);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    progress *p = *instance = mem_alloc(1, sizeof *p);
    p->statistics.summarise = summarise;
    p->admin.run = import;
    p->host = host;
    p->clock = host->extension(host, PARLOR_CLOCK);
    p->handles.loop = host->loop;
    mailbox_open(&p->mail, host);
    handles_timer(&p->handles, &p->timer, p);
    bool keeps = !str_equal(host->setting(host, "no-scores"), "on");
    store each = {.folder = host->data_folder,
                  .server = host->extension(host, PARLOR_SQL),
                  .ledger = keeps ? host->extension(host, PARLOR_LEDGER) : NULL,
                  .coaching = host->extension(host, PARLOR_COACHING),
                  .cancelled = &p->stopping,
                  .serving = host->serving};
    for (int i = 0; i < WORKERS; i++)
        p->workers[i] = (worker){.store = each, .mail = &p->mail, .is_humble = i == REVIEWING};
    /* A script's games are reviewed only when someone asks about them. */
    p->reviews_unasked = each.ledger && (each.folder || each.server) &&
                         (host->lingers || host->serving) &&
                         str_equal(host->setting(host, "auto-review"), "on");
    if (p->reviews_unasked)
        uv_timer_start(&p->timer, on_timer, FIRST_LOOK_MS, 0);
    return 0;
}

static void on_mail_closed(void *instance) {
    progress *p = instance;
    const parlor_host *host = p->host;
    free(p);
    host->stopped(host);
}

static void on_part_stopped(void *instance) {
    progress *p = instance;
    if (--p->running)
        return;
    for (int i = 0; i < WORKERS; i++)
        worker_free(&p->workers[i]);
    mailbox_close(&p->mail, on_mail_closed, p);
}

static void stop(void *instance) {
    progress *p = instance;
    atomic_store(&p->stopping, true);
    p->running = 1;
    for (int i = 0; i < WORKERS; i++)
        p->running += worker_stop(&p->workers[i], on_part_stopped, p);
    handles_close(&p->handles, on_part_stopped, p);
}

static void *extension(void *instance, const char *name) {
    if (str_equal(name, PARLOR_ADMIN))
        return &((progress *)instance)->admin;
    return str_equal(name, PARLOR_STATISTICS) ? instance : NULL;
}

static const parlor_command commands[] = {
    {"progress", "[GAME] [name=NAME]", "show how someone's play has gone, week by week",
     PARLOR_MAY_BROWSE | PARLOR_MAY_CHOOSE, PARLOR_COMMAND_RELAYED},
    {"drill", "[GAME]", "be asked a position from your own mistakes",
     PARLOR_MAY_BROWSE | PARLOR_MAY_SIT, 0},
    {"answer", "MOVE|?", "answer it, or be shown the answer", PARLOR_MAY_BROWSE | PARLOR_MAY_SIT,
     0},
    {0},
};

static const parlor_option options[] = {
    {"auto-review", "on|off", "on|off", "on",
     "review finished games in the background, for statistics and drills", 0},
    {0},
};

static const parlor_service service = {
    .flags = PARLOR_SERVICE_LATE,
    .start = start,
    .event = on_event,
    .stop = stop,
    .command = on_command,
    .described = commands,
    .extension = extension,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "progress", .version = PARLOR_VERSION,
              .summary = "statistics by week, and drills", .options = options, .service = &service);
