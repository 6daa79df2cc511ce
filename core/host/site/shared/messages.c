#include "host/site/shared/messages.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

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
                 .type = (message_type)(unsigned char)*bytes,
                 .number = length ? strtoull(bytes + 1, NULL, 10) : 0};
    const char *end = bytes + length;
    for (size_t i = 0; i < COUNT_OF(m.fields); i++)
        m.fields[i] = bytes = MIN(bytes + strlen(bytes) + 1, end);
    return m;
}

uint64_t message_value(const message *m) {
    return strtoull(m->fields[0], NULL, 10);
}
