/* Small conveniences over Jansson. */
#ifndef KIT_JSON_H
#define KIT_JSON_H

#include "kit/base/buffer.h"

#include <jansson.h>
#include <parlor/table.h>

/* Like json_loadb, but a number that is too large for Jansson does not spoil the rest: it reads as
 * 1e19, which is no whole number to anyone who asks. `cause` may be NULL. */
json_t *json_parse(const char *text, size_t length, size_t flags, json_error_t *cause);

/* Each appends `value` in compact form, the second with a newline, and releases it. */
void json_add(buffer *out, json_t *value, size_t flags);
void json_add_line(buffer *out, json_t *value, size_t flags);

/* For writing JSON without building a tree. A text that is not UTF-8 becomes null. */
void json_add_text(buffer *out, const char *text);
void json_add_number(buffer *out, int64_t number);

/* Like json_object_set_new, for keys that are known to be ASCII. */
void json_put(json_t *object, const char *key, json_t *value);

/* A string from bytes that may be anything; see text_add_safely. */
json_t *json_safe_string(const char *text);

/* The string at `key`, or "" if there is none. */
NEVER_NULL const char *json_text_at(const json_t *object, const char *key);

/* The integer at `key`, or 0 if there is none. */
int64_t json_number_at(const json_t *object, const char *key);

/* The same for any number. */
double json_real_at(const json_t *object, const char *key);

/* Whether there is a `true` at `key`. */
bool json_flag_at(const json_t *object, const char *key);

/* A decimal number, whatever the locale; 0 if `text` is none. */
double parse_decimal(const char *text);

/* Options as events write them: values that are numbers go without quotes. */
json_t *json_from_options(const parlor_setting *options, size_t count);

/* One value of such an object as text again. */
void json_option_text(const json_t *value, char *text, size_t size);

/* Appends such an object as "rules=classic size=4", safe to print. */
void json_describe_options(buffer *out, json_t *options);

json_t *json_error_reply(const char *code, const char *message);

#endif
