#include "store/writer.h"

#include "kit/base/record_fields.h"

#include <inttypes.h>
#include <stdlib.h>

/* Empties an object of JSON texts into an array. The keys of its nulls go to `removed`. */
static buffer take_all(json_t *texts, array *removed) {
    buffer all = {0};
    const char *key;
    json_t *text;
    buffer_add(&all, "[");
    json_object_foreach (texts, key, text) {
        if (json_is_null(text)) {
            array_add_word(removed, key);
        } else {
            buffer_add(&all, all.length > 1 ? "," : "");
            buffer_append(&all, json_string_value(text), json_string_length(text));
        }
    }
    buffer_add(&all, "]");
    json_object_clear(texts);
    return all;
}

static void keep_text(json_t *texts, const char *key, buffer *text) {
    json_put(texts, key, json_stringn_nocheck(buffer_text(text), text->length));
    buffer_free(text);
}

static query take_batch(writer *w) {
    array withdrawn = {0};
    buffer records = take_all(w->records, &withdrawn), published = take_all(w->places, &withdrawn);
    return query_of("SELECT * FROM store($1, $2, $3, $4, $5, $6, $7, $8, $9)", "iTITTTjTj",
                    (int64_t)w->self, &w->logs, &w->numbers, &w->pieces, &w->discarded,
                    &w->released, records, &withdrawn, published);
}

static bool has_records(const writer *w) {
    return json_object_size(w->records) || w->released.count;
}

static void on_stored(void *user, const PGresult *clashes) {
    writer *w = user;
    pace_done(&w->pace);
    w->flies_places = false;
    atomic_store(&w->owes_questions, has_records(w));
    awaiters_call(&w->in_flight, clashes != NULL);
    for (int i = 0; i < PQntuples(clashes); i++)
        w->clashed(w->user, PQgetvalue(clashes, i, 0));
}

static void send_batch(void *user) {
    writer *w = user;
    w->in_flight = w->waiting;
    w->waiting = (awaiters){0};
    w->flies_places = json_object_size(w->places) > 0;
    wire_ask(w->wire, take_batch(w), on_stored, w);
}

void writer_open(writer *w, handles *group) {
    w->records = json_object();
    w->places = json_object();
    w->loop_thread = uv_thread_self();
    pace_open(&w->pace, group, send_batch, w);
}

int writer_prepare(db_link *l, parlor_error *error) {
    query sample = take_batch(&(writer){0});
    int status = link_prepare(l, &sample, error);
    query_free(&sample);
    return status;
}

void writer_attach(writer *w, wire *to, parlor_member self) {
    query dropped = take_batch(w);
    query_free(&dropped);
    w->wire = to;
    w->self = self;
    w->pace.is_wanted = false;
    atomic_store(&w->owes_questions, false);
    awaiters_call(&w->waiting, false);
}

void writer_free(writer *w) {
    writer_attach(w, NULL, 0);
    json_decref(w->records);
    json_decref(w->places);
}

static bool takes(writer *w) {
    if (w->wire)
        pace_want(&w->pace);
    return w->wire != NULL;
}

void writer_append(writer *w, const char *game, int64_t number, const char *lines) {
    if (!takes(w))
        return;
    array_add_word(&w->logs, game);
    array_add_number(&w->numbers, number);
    array_add_word(&w->pieces, lines);
}

void writer_release(writer *w, const char *game, bool discards) {
    if (!takes(w))
        return;
    array_add_word(&w->released, game);
    if (discards)
        array_add_word(&w->discarded, game);
    atomic_store(&w->owes_questions, true);
}

void writer_put(writer *w, const parlor_record *r) {
    if (!takes(w))
        return;
    buffer text = {0};
    record_fields_add(&text, r);
    keep_text(w->records, r->id, &text);
    atomic_store(&w->owes_questions, true);
}

/* An empty one is left out, and so is NULL in its column. */
static void add_column(buffer *row, const char *name, const char *text) {
    if (!text || !*text)
        return;
    buffer_print(row, ",\"%s\":", name);
    json_add_text(row, text);
}

void writer_publish(writer *w, const parlor_place *p) {
    if (!takes(w))
        return;
    buffer row = {0}, unkept = {0};
    buffer_print(&row,
                 "{\"host\":%" PRIu64 ",\"is_news\":false,\"is_table\":%s,\"interest\":%" PRId64,
                 w->self, p->is_table ? "true" : "false", p->interest);
    add_column(&row, "code", p->code);
    add_column(&row, "bunch", p->bunch);
    add_column(&row, "game", p->game);
    add_column(&row, "token_0", p->token_hashes[0]);
    add_column(&row, "token_1", p->token_hashes[1]);
    add_column(&row, "listing", p->listing);
    add_column(&row, "facts", p->facts);
    if (p->unkept) {
        record_fields_add(&unkept, p->unkept);
        add_column(&row, "unkept", buffer_text(&unkept));
        add_column(&row, "account_0", p->unkept->accounts[0]);
        add_column(&row, "account_1", p->unkept->accounts[1]);
    }
    buffer_add(&row, "}");
    keep_text(w->places, p->code, &row);
    buffer_free(&unkept);
}

void writer_withdraw(writer *w, const char *code) {
    if (takes(w))
        json_put(w->places, code, json_null());
}

bool writer_owes_places(const writer *w) {
    return w->flies_places || json_object_size(w->places);
}

void writer_await(writer *w, awaiter a) {
    if (!w->wire) {
        if (a.in_any_case)
            mailbox_call(w->mail, a.done, a.user);
        return;
    }
    awaiters *list = w->pace.is_in_flight && !w->pace.is_wanted ? &w->in_flight : &w->waiting;
    awaiters_add(list, a);
    if (list == &w->waiting)
        pace_want(&w->pace);
}

typedef struct flushing {
    writer *writer;
    void (*first)(void *user);
    void *user;
    uv_sem_t done;
} flushing;

static void on_flushed(void *user) {
    uv_sem_post(&((flushing *)user)->done);
}

static void begin_flush(void *user) {
    flushing *f = user;
    if (f->first)
        f->first(f->user);
    if (atomic_load(&f->writer->owes_questions))
        writer_await(f->writer, (awaiter){on_flushed, f, true});
    else
        on_flushed(f);
}

void writer_flush(writer *w, void (*first)(void *user), void *user) {
    uv_thread_t own = uv_thread_self();
    if (uv_thread_equal(&own, &w->loop_thread) || !(first || atomic_load(&w->owes_questions)))
        return;
    flushing f = {.writer = w, .first = first, .user = user};
    uv_sem_init(&f.done, 0);
    mailbox_call(w->mail, begin_flush, &f);
    uv_sem_wait(&f.done);
    uv_sem_destroy(&f.done);
}
