/* How a stream happens to be cut into reads makes no difference to its lines. */
#include "support/test.h"

#include "kit/base/lines.h"

#include <inttypes.h>

static uint64_t dice;

static size_t below(size_t count) {
    dice = split_mix(dice, 1);
    return dice % count;
}

static const char *any_stream(void) {
    static const char *const pieces[] = {"\n", "\n", "\r\n", "\r",   " ",
                                         "\t", "a",  "é",    "left", "\xEF\xBB\xBF"};
    buffer text = {0};
    for (size_t count = below(60); count; count--)
        buffer_add(&text, pieces[below(COUNT_OF(pieces))]);
    return own_text(&text);
}

/* A line that is too long is told as soon as that is certain, before its end is known. */
static void take_lines(lines *reader, buffer *out) {
    for (line next; lines_next(reader, &next);)
        buffer_print(out, "%" PRIu64 ":%.*s%s\n", next.number, (int)next.length, next.text,
                     next.unfinished && next.length <= reader->limit ? " (unfinished)" : "");
    ck_assert_uint_le(reader->pending.length, reader->limit + strlen("\xEF\xBB\xBF\r"));
}

static const char *lines_of(const char *text, size_t limit, size_t longest_read) {
    lines reader = {.limit = limit};
    buffer out = {0};
    while (*text) {
        size_t length = longest_read ? strnlen(text, 1 + below(longest_read)) : strlen(text);
        lines_add(&reader, text, length);
        take_lines(&reader, &out);
        text += length;
    }
    reader.ended = true;
    take_lines(&reader, &out);
    lines_free(&reader);
    return own_text(&out);
}

TEST_TIMES(lines_do_not_depend_on_reads, 8) {
    dice = (uint64_t)_i;
    for (int i = 0; i < 100; i++) {
        const char *text = any_stream();
        size_t limit = 3 + below(12);
        const char *whole = lines_of(text, limit, 0);
        ck_assert_str_eq(lines_of(text, limit, 1), whole);
        ck_assert_str_eq(lines_of(text, limit, 9), whole);
    }
}
