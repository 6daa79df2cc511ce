/* Changing bytes at random nearly always breaks JSON, and so never gets as far as the rules. Most
 * of the time this changes one value of one line instead, or the order of the lines. */
#include "support/fuzz.h"

#include "kit/base/json.h"
#include "kit/base/lines.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t limit);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed);

static const char ODDITIES[] =
    "[null, true, false, 0, 1, 2, -1, 3, 8, 2048, 0.5, 1e308, 1073741824, 1099511627776,"
    "4611686018427387904, 9223372036854775807, -9223372036854775808, [], {}, [[]], \"\", \"X\","
    "\"\\u001b[2J\", \"\\u202e\", \"a\\nb\", \"%s%n\", \"18446744073709551615\", \"start\","
    "\"state\", \"undo\", \"over\", \"won\", \"lost\", \"draw\", \"resigned\", \"forfeit\"]";

static const char *const KEYS[] = {"practice", "seed",   "ply",   "reason",
                                   "result",   "winner", "line",  "tally",
                                   "spawn",    "left",   "score", "token_hashes"};

static size_t below(uint64_t *dice, size_t count) {
    *dice = split_mix(*dice, 1);
    return count ? *dice % count : 0;
}

static const char *any_key(uint64_t *dice, json_t *object) {
    void *at = json_object_iter(object);
    for (size_t skip = below(dice, json_object_size(object)); skip; skip--)
        at = json_object_iter_next(object, at);
    return at ? json_object_iter_key(at) : "";
}

static json_t *any_part(uint64_t *dice, json_t *whole) {
    json_t *part = json_is_object(whole)
                       ? json_object_get(whole, any_key(dice, whole))
                       : json_array_get(whole, below(dice, json_array_size(whole)));
    return !part ? whole : below(dice, 4) ? any_part(dice, part) : part;
}

static json_t *replacement(uint64_t *dice, const json_t *old, json_t *events) {
    if (json_is_integer(old) && below(dice, 2))
        return json_integer((json_int_t)((uint64_t)json_integer_value(old) + below(dice, 5) - 2));
    if (json_is_string(old) && below(dice, 2)) {
        char text[256];
        PRINT(text, "%s", json_string_value(old));
        size_t length = LLVMFuzzerMutate((uint8_t *)text, strlen(text), sizeof text);
        return json_stringn(text, length);
    }
    json_t *source = below(dice, 2) ? json_incref(events) : json_loads(ODDITIES, 0, NULL);
    json_t *copy = json_deep_copy(any_part(dice, source));
    json_decref(source);
    return copy;
}

static void change(uint64_t *dice, json_t *whole, json_t *events) {
    size_t index = below(dice, json_array_size(whole));
    const char *key = below(dice, 6) ? any_key(dice, whole) : KEYS[below(dice, COUNT_OF(KEYS))];
    json_t *part =
        json_is_array(whole) ? json_array_get(whole, index) : json_object_get(whole, key);
    if ((json_is_array(part) || json_is_object(part)) && below(dice, 5))
        change(dice, part, events);
    else if (json_is_object(whole) && below(dice, 6))
        json_object_set_new(whole, key, replacement(dice, part, events));
    else if (json_is_object(whole))
        json_object_del(whole, key);
    else if (whole != events && below(dice, 3))
        json_array_set_new(whole, index, replacement(dice, part, events));
    else if (below(dice, 2))
        json_array_remove(whole, index);
    else
        json_array_insert_new(whole, below(dice, json_array_size(whole) + 1), json_deep_copy(part));
}

static json_t *events_in(const uint8_t *data, size_t size) {
    json_t *events = json_array();
    lines reader = {.limit = size, .ended = true};
    lines_add(&reader, (const char *)data, size);
    for (line next; lines_next(&reader, &next);)
        json_array_append_new(events, json_loadb(next.text, next.length, 0, NULL));
    lines_free(&reader);
    return events;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed) {
    uint64_t dice = seed;
    if (!size || !below(&dice, 5))
        return LLVMFuzzerMutate(data, size, limit);
    json_t *events = events_in(data, size);
    change(&dice, events, events);
    buffer text = {0};
    for (size_t i = 0; i < json_array_size(events); i++)
        json_add_line(&text, json_incref(json_array_get(events, i)), 0);
    buffer_add(&text, below(&dice, 2) ? "\n" : "");
    size_t length = MIN(text.length, limit);
    memcpy(data, buffer_text(&text), length);
    buffer_free(&text);
    json_decref(events);
    return length ? length : LLVMFuzzerMutate(data, size, limit);
}
