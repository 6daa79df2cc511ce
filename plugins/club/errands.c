#include "errands.h"

#include "kit/disk/files.h"
#include "kit/io/threads.h"

#include <stdlib.h>

bool errand_succeeded(const errand *e) {
    return !str_equal(json_text_at(e->task.reply, "event"), "error");
}

void errand_tell_asker(errand *e, member *asker) {
    parlor_event event = letter_event(&e->letter, false);
    if (asker && errand_succeeded(e))
        e->club->hosting->tell(asker->client, &event);
}

static void deliver(const errand *e) {
    const club *c = e->club;
    parlor_client *client = c->host->asker(e->request);
    parlor_event event = letter_event(&e->letter, false);
    if (!errand_succeeded(e)) {
        answer(c, e->request, json_incref(e->task.reply));
        return;
    }
    if (client && e->task.reply)
        c->hosting->tell(client, &event);
    answer_nothing(c, e->request);
}

static void errand_free(errand *e) {
    task_clear(&e->task);
    letter_free(&e->letter);
    free(e);
}

/* The cause names a file, so it is for the operator alone. */
static void on_returned(void *user) {
    errand *e = user;
    club *c = e->club;
    if (e->status < 0) /* a site rides out the loss of its database */
        (c->peers ? c->host->warn : c->host->fail)(c->host, e->error.message);
    if (e->status < 0 || e->is_proof)
        c->clerk.trouble = e->status < 0 ? trouble_in(&e->error) : NULL;
    parlor_client *client = e->request ? c->host->asker(e->request)
                            : e->asker ? c->host->client(c->host, e->asker)
                                       : NULL;
    if (e->done && !c->stopping)
        e->done(e, client ? member_find(c, client) : NULL);
    if (e->request && c->stopping && !e->task.reply)
        answer_error(c, e->request, "unavailable", "the host is stopping");
    else if (e->request)
        deliver(e);
    errand_free(e);
}

static void run(store *s, errand *e) {
    if ((e->status = store_do(s, e->chore, &e->task, &e->error)) < 0)
        task_refuse(&e->task, "unavailable",
                    "the host cannot reach its accounts now; try again later");
    e->is_proof = s->has_written;
    e->is_behind = s->is_behind;
    e->is_unsure = s->is_unsure;
    if (e->task.reply)
        letter_write(&e->letter, json_incref(e->task.reply));
}

static void on_thread_ended(void *user) {
    club *c = user;
    clerk *k = &c->clerk;
    uv_thread_join(&k->thread);
    uv_cond_destroy(&k->changed);
    uv_mutex_destroy(&k->lock);
    k->stopped(c);
}

static void keep_working(void *user) {
    club *c = user;
    clerk *k = &c->clerk;
    uv_mutex_lock(&k->lock);
    for (errand *e; (e = STAILQ_FIRST(&k->waiting)) || !k->stopping;) {
        if (!e) {
            uv_cond_wait(&k->changed, &k->lock);
            continue;
        }
        STAILQ_REMOVE_HEAD(&k->waiting, next);
        uv_mutex_unlock(&k->lock);
        run(&k->store, e);
        mailbox_call(&c->mail, on_returned, e);
        uv_mutex_lock(&k->lock);
    }
    uv_mutex_unlock(&k->lock);
    store_close(&k->store);
    mailbox_call(&c->mail, on_thread_ended, c);
}

void errand_send(club *c, const chore *what, const member *asker, parlor_request *request,
                 const char *operand, json_t *given, errand_done *done) {
    errand *e = mem_alloc(1, sizeof *e);
    *e = (errand){.club = c,
                  .chore = what,
                  .request = request,
                  .done = done,
                  .task = {.date = club_date(c), .operand = str_copy(operand), .given = given}};
    if (asker) {
        e->asker = c->host->number(asker->client);
        e->task.device = asker->device;
        PRINT(e->task.account, "%s", member_account(asker));
    }
    uv_mutex_lock(&c->clerk.lock);
    STAILQ_INSERT_TAIL(&c->clerk.waiting, e, next);
    uv_cond_signal(&c->clerk.changed);
    uv_mutex_unlock(&c->clerk.lock);
}

void clerk_start(club *c) {
    clerk *k = &c->clerk;
    STAILQ_INIT(&k->waiting);
    uv_mutex_init(&k->lock);
    uv_cond_init(&k->changed);
    thread_start(&k->thread, keep_working, c);
}

void clerk_stop(club *c, void (*stopped)(void *club)) {
    clerk *k = &c->clerk;
    k->stopped = stopped;
    uv_mutex_lock(&k->lock);
    k->stopping = true;
    uv_cond_signal(&k->changed);
    uv_mutex_unlock(&k->lock);
}
