#include "host/site/site.h"

#include <inttypes.h>
#include <search.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static int by_key(const void *a, const void *b) {
    const keyed *first = a, *second = b;
    if (first->number != second->number)
        return first->number < second->number ? -1 : 1;
    return (first->host > second->host) - (first->host < second->host);
}

void index_add(site_index *x, keyed *k) {
    if (!tsearch(k, &x->tree, by_key))
        abort();
    TAILQ_INSERT_TAIL(&x->all, k, in_index);
}

void index_remove(site_index *x, keyed *k) {
    tdelete(k, &x->tree, by_key);
    TAILQ_REMOVE(&x->all, k, in_index);
}

void *index_find(const site_index *x, parlor_member host, uint64_t number) {
    void *const *node = tfind(&(keyed){.host = host, .number = number}, &x->tree, by_key);
    return node ? *node : NULL;
}

void index_visit(site_index *x, parlor_member host, void (*take)(void *item)) {
    for (keyed *k = TAILQ_FIRST(&x->all), *next; k; k = next) {
        next = TAILQ_NEXT(k, in_index);
        if (!host || k->host == host)
            take(k);
    }
}

/* A message is its type and number, and then its fields, each after a NUL. */
void message_send(site *s, parlor_member to, message_type type, uint64_t number, ...) {
    char head[24];
    buffer bytes = {0};
    PRINT(head, "%c%" PRIu64, type, number);
    buffer_add(&bytes, head);
    va_list fields;
    va_start(fields, number);
    for (const char *field; (field = va_arg(fields, const char *));) {
        buffer_append(&bytes, "", 1);
        buffer_add(&bytes, field);
    }
    va_end(fields);
    s->keeper->send(s->keeper, to, buffer_text(&bytes), bytes.length);
    buffer_free(&bytes);
}

void message_send_number(site *s, parlor_member to, message_type type, uint64_t number,
                         uint64_t value) {
    char digits[24];
    PRINT(digits, "%" PRIu64, value);
    message_send(s, to, type, number, digits, NULL);
}

void message_send_json(site *s, parlor_member to, message_type type, uint64_t number,
                       json_t *value) {
    buffer text = {0};
    json_add(&text, value, 0);
    message_send(s, to, type, number, buffer_text(&text), NULL);
    buffer_free(&text);
}

message message_read(parlor_member from, const char *bytes, size_t length) {
    message m = {.from = from,
                 .type = (message_type)*bytes,
                 .number = length ? strtoull(bytes + 1, NULL, 10) : 0};
    const char *end = bytes + length;
    for (size_t i = 0; i < COUNT_OF(m.fields); i++)
        m.fields[i] = bytes = MIN(bytes + strlen(bytes) + 1, end);
    return m;
}

uint64_t message_value(const message *m) {
    return strtoull(m->fields[0], NULL, 10);
}

void site_note_answer(site *s) {
    s->questions--;
    if (s->answered)
        s->answered(s);
}

bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}
