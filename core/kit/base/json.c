#include "kit/base/json.h"

#include "kit/base/text.h"

#include <stdlib.h>
#include <string.h>

static size_t token_length(const char *text, size_t length) {
    size_t end = 1;
    if (text[0] == '"') {
        while (end < length && text[end] != '"')
            end += text[end] == '\\' ? 2 : 1;
        return MIN(end + 1, length);
    }
    while (text[0] && strchr("-0123456789", text[0]) && end < length && text[end] &&
           strchr("0123456789+-.eE", text[end]))
        end++;
    return end;
}

static bool overflows(const char *token, size_t length) {
    json_error_t cause;
    json_t *value = json_loadb(token, length, JSON_DECODE_ANY, &cause);
    json_decref(value);
    return !value && json_error_code(&cause) == json_error_numeric_overflow;
}

json_t *json_parse(const char *text, size_t length, size_t flags, json_error_t *cause) {
    json_error_t own;
    cause = cause ? cause : &own;
    json_t *value = json_loadb(text, length, flags, cause);
    if (value || json_error_code(cause) != json_error_numeric_overflow)
        return value;
    buffer tamed = {0};
    for (size_t at = 0, size; at < length; at += size) {
        size = token_length(text + at, length - at);
        if (size > 1 && overflows(text + at, size))
            buffer_add(&tamed, "1e19");
        else
            buffer_append(&tamed, text + at, size);
    }
    value = json_loadb(buffer_text(&tamed), tamed.length, flags, cause);
    buffer_free(&tamed);
    return value;
}

static int append_piece(const char *bytes, size_t length, void *out) {
    buffer_append(out, bytes, length);
    return 0;
}

void json_add(buffer *out, json_t *value, size_t flags) {
    json_dump_callback(value, append_piece, out, JSON_COMPACT | flags);
    json_decref(value);
}

void json_add_line(buffer *out, json_t *value, size_t flags) {
    json_add(out, value, flags);
    buffer_add(out, "\n");
}

static bool needs_escaping(const char *text) {
    for (; *text; text++)
        if (*text < ' ' || *text > '~' || *text == '"' || *text == '\\')
            return true;
    return false;
}

void json_add_text(buffer *out, const char *text) {
    if (needs_escaping(text)) {
        json_t *string = json_string(text);
        json_add(out, string ? string : json_null(), JSON_ENCODE_ANY);
        return;
    }
    buffer_add(out, "\"");
    buffer_add(out, text);
    buffer_add(out, "\"");
}

void json_add_number(buffer *out, int64_t number) {
    char text[sizeof "-9223372036854775808"];
    char *end = text + sizeof text;
    char *first = end;
    for (int64_t rest = number; rest || first == end; rest /= 10)
        *--first = (char)('0' + llabs(rest % 10));
    if (number < 0)
        *--first = '-';
    buffer_append(out, first, (size_t)(end - first));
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

bool json_flag_at(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

double json_real_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

double parse_decimal(const char *text) {
    char *whole = str_format("%s%s", *text == '.' ? "0" : "", text);
    json_t *number = json_loads(whole, JSON_DECODE_ANY, NULL);
    free(whole);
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

void json_option_text(const json_t *value, char *text, size_t size) {
    if (json_is_integer(value))
        print_into(text, size, "%lld", json_integer_value(value));
    else
        print_into(text, size, "%s", json_is_string(value) ? json_string_value(value) : "");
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
