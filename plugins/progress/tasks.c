#include "tasks.h"

#include "drills.h"
#include "kit/io/threads.h"
#include "kit/teaching/progress_text.h"
#include "summary.h"

#include <stdlib.h>

/* A host's reply has to fit one line. */
enum { LOCAL_WEEKS = 52, HOSTED_WEEKS = 20, HOSTED_ROWS = 6 };

/* `parlor stats` reviews for this long, unless so many games wait that it would not get far. */
enum { PATIENCE_MS = 2000, TOO_MANY = 500 };

enum { LATEST = 20 };

/* The cause may name a file, which is no business of a guest's. */
static json_t *failure(const store *s, const parlor_error *error) {
    return json_error_reply("unavailable",
                            s->serving ? "the host cannot read its records now" : error->message);
}

static void finish(task *t, store *s) {
    parlor_error error;
    if (store_close(s, &error) == 0)
        return;
    json_decref(t->reply);
    t->reply = failure(s, &error);
}

static bool begin(task *t, store *s, bool writes) {
    parlor_error error = {"Parlor is stopping"};
    if (atomic_load(s->cancelled) || store_open(s, writes, &error) < 0)
        t->reply = failure(s, &error);
    return !t->reply;
}

/* The scores hide an account that is banned or deleted, and so then does this. */
static bool take_account(void *user, const parlor_score *score) {
    print_into(user, PARLOR_ID, "%s", score->account);
    return !*score->account;
}

static json_t *progress_reply(const learner *who, json_t *rows, size_t most) {
    while (json_array_size(rows) > most)
        json_array_remove(rows, most);
    buffer text = {0};
    progress_add_sentences(&text, rows);
    json_t *reply =
        json_pack("{ss so sO ss}", "event", "progress", "name", json_safe_string(who->name),
                  "progress", rows, "message", buffer_text(&text));
    buffer_free(&text);
    return reply;
}

void task_progress(task *t, store *s) {
    parlor_error error;
    if (!begin(t, s, false))
        return;
    if (s->serving && !*t->who.account)
        s->ledger->scores(s->ledger, &(parlor_search){.name = t->who.name}, take_account,
                          t->who.account, &error);
    summary_wish wish = {.game = *t->game ? t->game : NULL,
                         .name = t->who.name,
                         .account = s->serving ? t->who.account : NULL,
                         .is_local = !s->serving,
                         .most_weeks = s->serving ? HOSTED_WEEKS : LOCAL_WEEKS,
                         .patience = s->serving ? PARLOR_AT_ONCE : PARLOR_SOON};
    summary made;
    t->reply = summary_make(s, &wish, &made, &error) < 0
                   ? failure(s, &error)
                   : progress_reply(&t->who, made.rows, s->serving ? HOSTED_ROWS : SIZE_MAX);
    summary_free(&made);
    finish(t, s);
}

void task_drill(task *t, store *s) {
    if (!begin(t, s, true))
        return;
    t->reply = drills_ask(s, &t->who, *t->game ? t->game : NULL, t->words);
    finish(t, s);
}

void task_answer(task *t, store *s) {
    if (!begin(t, s, true))
        return;
    t->reply = drills_answer(s, &t->who, t->words);
    finish(t, s);
}

/* No file is made for someone who has finished no game. */
static void review(task *t, store *s, size_t most) {
    parlor_search search = {.flags = PARLOR_FIND_LOCAL | PARLOR_FIND_LAST_PLAYED, .most = most};
    if (s->serving)
        search = (parlor_search){.flags = PARLOR_FIND_HOSTED | PARLOR_FIND_ENDED, .most = 1};
    candidates found = candidates_find(s, search);
    if ((found.count || found.mark) && begin(t, s, true)) {
        if (s->serving)
            backlog_follow_ledger(s);
        else
            backlog_add(s, &found);
        parlor_error error;
        int status = 1;
        while (status > 0 && !atomic_load(s->cancelled))
            status = backlog_review_next(s, &error);
        if (status == PARLOR_EFAIL)
            t->reply = json_error_reply("unavailable", error.message);
        finish(t, s);
    }
    free(found.items);
}

void task_review_all(task *t, store *s) {
    review(t, s, 0);
}

void task_review_latest(task *t, store *s) {
    review(t, s, LATEST);
}

static int summarise(store *s, const summary_wish *wish, summary *made, parlor_error *error) {
    *made = (summary){0};
    if (store_open(s, false, error) < 0)
        return PARLOR_EFAIL;
    int status = summary_make(s, wish, made, error);
    return store_close(s, error) < 0 ? PARLOR_EFAIL : status;
}

static int review_these(store *s, const candidates *c, uint64_t until, parlor_error *error) {
    if (store_open(s, true, error) < 0)
        return PARLOR_EFAIL;
    int status = 0;
    for (size_t i = 0; i < c->count && status == 0 && thread_now() < until; i++)
        status = backlog_review(s, c->items[i].id, error);
    return store_close(s, error) < 0 || status == PARLOR_EFAIL ? PARLOR_EFAIL : 0;
}

/* If the reviews cannot be made or kept, the rest is still worth having. */
int task_statistics(store *s, const char *game, const char *name, bool all, char **rows,
                    parlor_error *error) {
    summary_wish wish = {
        .game = game, .name = name, .most_weeks = SIZE_MAX, .patience = PARLOR_IN_FULL};
    summary made;
    int status = summarise(s, &wish, &made, error);
    const candidates *due = all ? &made.waiting : &made.quick;
    if (status >= 0 && due->count && (all || due->count <= TOO_MANY)) {
        parlor_error cause;
        int reviewed =
            review_these(s, due, all ? THREAD_NEVER : thread_now() + PATIENCE_MS, &cause);
        summary_free(&made);
        status = summarise(s, &wish, &made, error);
        if (status >= 0 && reviewed < 0) {
            set_error(error, "they cannot be reviewed: %s", cause.message);
            status = PARLOR_BEHIND;
        }
    }
    if (status >= 0)
        *rows = json_dumps(made.rows, JSON_COMPACT | JSON_REAL_PRECISION(10));
    summary_free(&made);
    return status;
}
