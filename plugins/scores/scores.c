/* Turns events into tasks for the score file, and shows the best score beside the board. */
#include "kit/base/text.h"
#include "kit/io/handles.h"
#include "kit/present/listing.h"
#include "memo.h"
#include "store.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUSY_BATCH = 8, /* after a batch this large, a failure, or any on a host, the next one waits */
    REST_MS = 100,
    RETRY_MS = 1000,
    MOST_WAITING = 20000,
    LEADERBOARD_ROWS = 10,
};

typedef struct followed_table {
    const parlor_table *table; /* NULL unless its best score is shown */
    score_key key;
    int64_t best;
    int64_t safe;        /* the most that the file or a memo is known to hold */
    size_t waiting_task; /* its RAISE_BEST in the waiting batch, counted from 1; or 0 */
} followed_table;

typedef struct scores {
    const parlor_host *host;
    followed_table *tables;
    size_t table_capacity;
    batch waiting;
    bool wanted; /* something has been added since the last try */
    bool stopping;
    handles handles;
    uv_prepare_t flush;
    uv_timer_t rest;

    /* While `working`, these belong to the pool thread. */
    bool working;
    uv_work_t work;
    database database;
    batch running;
    bool last_batch;
    int status;
    parlor_error error;
} scores;

static task *append(batch *b, const task *job) {
    b->tasks = mem_grow(b->tasks, &b->capacity, b->count, sizeof *b->tasks);
    b->tasks[b->count] = *job;
    return &b->tasks[b->count++];
}

static void add_task(scores *s, const task *job) {
    append(&s->waiting, job);
    s->wanted = true;
}

/* Which side someone took is no reason for a separate tally. */
static score_key key_for(const parlor_table *table, int seat) {
    score_key key = {0};
    PRINT(key.game, "%s", table->game->name);
    PRINT(key.name, "%s", table->seats[seat].name);
    json_t *options = json_from_options(table->options, table->option_count);
    if (table->game->game->seats > 1)
        json_object_del(options, "side");
    json_dumpb(options, key.options, sizeof key.options - 1, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(options);
    return key;
}

static bool same_key(const score_key *a, const score_key *b) {
    return str_equal(a->game, b->game) && str_equal(a->name, b->name) &&
           str_equal(a->options, b->options);
}

static void raise_best(scores *s, followed_table *f, int64_t score) {
    if (!f->waiting_task) {
        add_task(s, &(task){.kind = RAISE_BEST, .key = f->key, .slot = f->table->slot});
        f->waiting_task = s->waiting.count;
    }
    task *job = &s->waiting.tasks[f->waiting_task - 1];
    job->score = MAX(job->score, score);
    s->wanted = true;
}

static void show_best(scores *s, followed_table *f, int64_t best) {
    f->best = MAX(f->best, best);
    s->host->set_counter(f->table, "Best", f->best);
}

static void follow_score(scores *s, followed_table *f, const parlor_event *event) {
    const parlor_table *table = event->table;
    if (event->type == PARLOR_EVENT_START || event->type == PARLOR_EVENT_STATE || !f->table) {
        score_key key = key_for(table, 0);
        if (!f->table || !same_key(&key, &f->key))
            *f = (followed_table){.table = table, .key = key};
        raise_best(s, f, 0);
    }
    int64_t earned = table->practice ? 0 : table->standing.score;
    if (earned > f->best)
        raise_best(s, f, earned);
    show_best(s, f, earned);
    if (f->best > f->safe && (event->type == PARLOR_EVENT_OVER || table->practice)) {
        memo_write(s->database.folder, &f->key, f->best);
        f->safe = f->best;
        raise_best(s, f, f->best);
    }
}

static void count_result(scores *s, const parlor_table *table) {
    const parlor_standing *end = &table->standing;
    if (table->practice || (end->winner < 0 && end->status != PARLOR_DRAW))
        return;
    for (int seat = 0; seat < table->game->game->seats; seat++) {
        parlor_presence presence = table->seats[seat].presence;
        task_kind kind = end->winner < 0       ? COUNT_DRAW
                         : end->winner == seat ? COUNT_WIN
                                               : COUNT_LOSS;
        if (presence != PARLOR_COMPUTER && presence != PARLOR_SHARED)
            add_task(s, &(task){.kind = kind, .key = key_for(table, seat)});
    }
}

static void on_event(void *instance, const parlor_event *event) {
    scores *s = instance;
    const parlor_table *table = event->table;
    if (!table || (!parlor_event_has_position(event) && event->type != PARLOR_EVENT_CLOSE))
        return;
    s->tables = mem_grow(s->tables, &s->table_capacity, table->slot, sizeof *s->tables);
    bool live = event->type != PARLOR_EVENT_CLOSE && !table->timeline;
    const parlor_game *game = live ? table->game->game : NULL;
    if (game && game->seats == 1 && (game->flags & PARLOR_GAME_SCORED))
        follow_score(s, &s->tables[table->slot], event);
    else
        s->tables[table->slot].table = NULL;
    if (game && game->seats > 1 && event->type == PARLOR_EVENT_OVER)
        count_result(s, table);
}

static void on_command(void *instance, parlor_request *request, const char *text) {
    scores *s = instance;
    task job = {.kind = LIST, .request = request, .rows = json_array()};
    job.most_rows = s->host->serving ? LEADERBOARD_ROWS : 0;
    const char *game = strchr(text, ' ');
    PRINT(job.key.game, "%s", game ? game + 1 : "");
    text_lower(job.key.game);
    add_task(s, &job);
}

static void answer(scores *s, task *job) {
    buffer line = {0};
    buffer text = {0};
    if (s->status < 0) {
        json_add_line(&line, json_error_reply("unavailable", s->error.message), 0);
    } else {
        json_add_line(&line, json_pack("{ss sO}", "event", "scores", "scores", job->rows), 0);
        listing_add_scores(&text, job->rows);
    }
    s->host->answer(job->request, buffer_text(&line), s->status < 0 ? NULL : buffer_text(&text));
    json_decref(job->rows);
    buffer_free(&line);
    buffer_free(&text);
}

/* What could not be stored waits for the next try. */
static void settle(scores *s, task *job) {
    followed_table *f = job->kind == RAISE_BEST ? &s->tables[job->slot] : NULL;
    bool current = f && f->table && same_key(&f->key, &job->key);
    if (s->status == 0 && current)
        f->safe = MAX(f->safe, job->score);
    if (job->kind == LIST)
        answer(s, job);
    else if (s->status == 0 && current && !s->stopping)
        show_best(s, f, job->score);
    else if (s->status < 0 && current && f->waiting_task)
        raise_best(s, f, job->score);
    else if (s->status < 0 && s->waiting.count < MOST_WAITING)
        append(&s->waiting, job);
}

static void do_work(uv_work_t *work) {
    scores *s = work->data;
    s->status = s->running.count ? store_run(&s->database, &s->running, &s->error) : 0;
    if (s->last_batch)
        database_close(&s->database);
}

static void on_closed(void *instance) {
    scores *s = instance;
    const parlor_host *host = s->host;
    free(s->waiting.tasks);
    free(s->tables);
    free(s->database.folder);
    free(s->database.path);
    free(s);
    host->stopped(host);
}

static void on_rested(uv_timer_t *timer) {
}

static void after_work(uv_work_t *work, int status) {
    scores *s = work->data;
    if (*s->database.warning.message)
        s->host->warn(s->host, s->database.warning.message);
    s->database.warning.message[0] = '\0';
    if (s->status < 0)
        s->host->fail(s->host, s->error.message);
    for (size_t i = 0; i < s->running.count; i++)
        settle(s, &s->running.tasks[i]);
    if (s->status < 0 || s->host->serving || s->running.count >= BUSY_BATCH)
        uv_timer_start(&s->rest, on_rested, s->status < 0 ? RETRY_MS : REST_MS, 0);
    free(s->running.tasks);
    s->working = false;
    if (s->last_batch)
        handles_close(&s->handles, on_closed, s);
}

static void before_waiting(uv_prepare_t *prepare) {
    scores *s = prepare->data;
    if (s->working || !(s->stopping || (s->wanted && !uv_is_active((uv_handle_t *)&s->rest))))
        return;
    s->running = s->waiting;
    s->waiting = (batch){0};
    for (size_t i = 0; i < s->running.count; i++)
        if (s->running.tasks[i].kind == RAISE_BEST)
            s->tables[s->running.tasks[i].slot].waiting_task = 0;
    s->wanted = false;
    s->working = true;
    s->last_batch = s->stopping;
    s->work.data = s;
    uv_queue_work(s->host->loop, &s->work, do_work, after_work);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    scores *s = *instance = mem_alloc(1, sizeof *s);
    s->host = host;
    if (host->data_folder) {
        s->database.folder = str_copy(host->data_folder);
        s->database.path = str_format("%s/scores.db", host->data_folder);
    }
    s->handles.loop = host->loop;
    handles_prepare(&s->handles, &s->flush, before_waiting, s);
    handles_timer(&s->handles, &s->rest, s);
    return 0;
}

static void stop(void *instance) {
    scores *s = instance;
    s->stopping = true;
}

static const parlor_service service = {
    .flags = PARLOR_SERVICE_KEEPER,
    .start = start,
    .event = on_event,
    .stop = stop,
    .commands = "scores",
    .command = on_command,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "scores", .version = PARLOR_VERSION,
              .summary = "keeps best scores and tallies in SQLite", .service = &service);
