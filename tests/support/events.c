#include "support/test.h"

#include <stdlib.h>

static void release_json(void *value) {
    json_decref(value);
}

static json_t *parse_bytes(const char *text, size_t length) {
    json_error_t error;
    json_t *value = json_loadb(text, length, JSON_REJECT_DUPLICATES, &error);
    if (!value)
        ck_abort_msg("not JSON (%s): %.*s", error.text, (int)MIN(length, 2000), text);
    return own(value, release_json);
}

json_t *parse_json(const char *text) {
    return parse_bytes(text, strlen(text));
}

json_t *events_of(const char *text) {
    json_t *events = own(json_array(), release_json);
    const char *end = text + strlen(text);
    while (text < end) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        if (!newline)
            ck_abort_msg("a line without its end: %.2000s", text);
        json_array_append(events, parse_bytes(text, (size_t)(newline - text)));
        text = newline + 1;
    }
    return events;
}

json_t *event_at(const char *text, int index) {
    json_t *events = events_of(text);
    int position = index < 0 ? (int)json_array_size(events) + index : index;
    json_t *event = json_array_get(events, (size_t)position);
    if (!event)
        ck_abort_msg("no event %d in:\n%.3000s", index, text);
    return event;
}

const char *field(const json_t *event, const char *path) {
    char *keys = textf("%s", path);
    while (keys)
        event = json_object_get(event, strsep(&keys, "."));
    if (!event)
        return "";
    if (json_is_string(event))
        return json_string_value(event);
    return own(json_dumps(event, JSON_COMPACT | JSON_ENCODE_ANY | JSON_SORT_KEYS), free);
}

const char *column(const char *text, const char *path) {
    buffer out = {0};
    json_t *events = events_of(text);
    for (size_t i = 0; i < json_array_size(events); i++) {
        const char *value = field(json_array_get(events, i), path);
        if (*value)
            buffer_join(&out, " ", value);
    }
    return own_text(&out);
}

const char *story_of(const char *text) {
    buffer out = {0};
    json_t *events = events_of(text);
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        json_object_del(event, "time");
        json_object_del(event, "id");
        json_object_del(event, "ply");
        if (json_object_get(event, "seq") && !str_equal(field(event, "event"), "state"))
            json_add_line(&out, json_incref(event), JSON_SORT_KEYS);
    }
    return own_text(&out);
}

const char *board_of(const json_t *event) {
    const char *rows = replaced(field(event, "board"), "],[", "/");
    return replaced(replaced(rows, "[[", ""), "]]", "");
}
