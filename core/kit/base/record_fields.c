#include "kit/base/record_fields.h"

#define AS_FIELD(column, member, kind)                                                             \
    {#column, offsetof(parlor_record, member), sizeof((parlor_record *)0)->member, FIELD_##kind},

const record_field record_fields[] = {AS_FIELD(id, id, TEXT) RECORD_FIELDS(AS_FIELD){0}};

const char *record_text_in(const parlor_record *r, const record_field *f) {
    return (const char *)r + f->offset;
}

int64_t record_number_in(const parlor_record *r, const record_field *f) {
    const void *at = record_text_in(r, f);
    return f->kind == FIELD_FLAG    ? *(const bool *)at
           : f->kind == FIELD_SMALL ? *(const int *)at
                                    : *(const int64_t *)at;
}

void record_set(parlor_record *r, const record_field *f, const char *text, int64_t number) {
    void *at = (char *)r + f->offset;
    if (f->kind == FIELD_TEXT)
        print_into(at, f->size, "%s", text);
    else if (f->kind == FIELD_FLAG)
        *(bool *)at = number;
    else if (f->kind == FIELD_SMALL)
        *(int *)at = (int)number;
    else
        *(int64_t *)at = number;
}

void record_keep_in_range(parlor_record *r) {
    r->seats = CLAMP(r->seats, 1, PARLOR_MAX_SEATS);
    r->own_seat = CLAMP(r->own_seat, 0, r->seats - 1);
    r->winner = CLAMP(r->winner, PARLOR_NOBODY, r->seats - 1);
    r->turn = CLAMP(r->turn, PARLOR_NOBODY, r->seats - 1);
}

void record_fields_add(buffer *out, const parlor_record *r) {
    for (const record_field *f = record_fields; f->name; f++) {
        buffer_add(out, f == record_fields ? "{\"" : ",\"");
        buffer_add(out, f->name);
        buffer_add(out, "\":");
        if (f->kind == FIELD_TEXT)
            json_add_text(out, record_text_in(r, f));
        else
            json_add_number(out, record_number_in(r, f));
    }
    if (r->log) {
        buffer_add(out, ",\"log\":");
        json_add_text(out, r->log);
    }
    buffer_add(out, "}");
}

void record_fields_from_json(const json_t *object, parlor_record *r) {
    *r = (parlor_record){.log = json_string_value(json_object_get(object, "log")), .log_size = -1};
    for (const record_field *f = record_fields; f->name; f++)
        record_set(r, f, json_text_at(object, f->name), json_number_at(object, f->name));
    record_keep_in_range(r);
}
