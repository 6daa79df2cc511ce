#include "kit/base/json.h"

#include "kit/base/text.h"

static int append_piece(const char *bytes, size_t length, void *out) {
    buffer_append(out, bytes, length);
    return 0;
}

void json_add_line(buffer *out, json_t *value, size_t flags) {
    json_dump_callback(value, append_piece, out, JSON_COMPACT | flags);
    buffer_add(out, "\n");
    json_decref(value);
}

void json_put(json_t *object, const char *key, json_t *value) {
    json_object_set_new_nocheck(object, key, value);
}

json_t *json_safe_string(const char *text) {
    buffer safe = {0};
    text_add_safely(&safe, text, true);
    json_t *string = json_string(buffer_text(&safe));
    buffer_free(&safe);
    return string;
}

const char *json_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

int64_t json_number_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

double json_real_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

double parse_decimal(const char *text) {
    json_t *number = json_loads(text, JSON_DECODE_ANY, NULL);
    double value = json_number_value(number);
    json_decref(number);
    return value;
}

json_t *json_from_options(const parlor_setting *options, size_t count) {
    json_t *object = json_object();
    for (size_t i = 0; i < count; i++) {
        const char *value = options[i].value;
        uint64_t number;
        bool numeric =
            parse_number(value, &number) && number <= INT32_MAX && (value[0] != '0' || !value[1]);
        json_object_set_new(object, options[i].name,
                            numeric ? json_integer((json_int_t)number) : json_string(value));
    }
    return object;
}

void json_describe_options(buffer *out, json_t *options) {
    const char *name;
    json_t *value;
    const char *separator = "";
    json_object_foreach (options, name, value) {
        buffer_add(out, separator);
        text_add_safely(out, name, false);
        buffer_add(out, "=");
        if (json_is_string(value))
            text_add_safely(out, json_string_value(value), false);
        else
            buffer_print(out, "%lld", json_integer_value(value));
        separator = " ";
    }
}

json_t *json_error_reply(const char *code, const char *message) {
    return json_pack("{ss ss so}", "event", "error", "code", code, "message",
                     json_safe_string(message));
}
