#include "support/test.h"

#include "kit/base/lines.h"

enum { LIMIT = 8 };

static void describe_lines(lines *reader, buffer *out) {
    for (line next; lines_next(reader, &next);) {
        if (next.length > LIMIT)
            buffer_print(out, "%d:too long;", (int)next.number);
        else
            buffer_print(out, "%d:%.*s%s;", (int)next.number, (int)next.length, next.text,
                         next.unfinished ? "..." : "");
    }
}

static const char *read_in_pieces(const char *text, size_t piece) {
    lines reader = {.limit = LIMIT};
    buffer out = {0};
    for (size_t at = 0, length = strlen(text); at < length; at += piece) {
        lines_add(&reader, text + at, MIN(piece, length - at));
        describe_lines(&reader, &out);
    }
    reader.ended = true;
    describe_lines(&reader, &out);
    lines_free(&reader);
    return own_text(&out);
}

#define MARK "\xEF\xBB\xBF"

static const struct {
    const char *stream, *lines;
} streams[] = {
    {"one\ntwo\n", "1:one;2:two;"},
    {"one\r\ntwo\r\n", "1:one;2:two;"},
    {"\n \t\n\r\nfour\n\n", "4:four;"},
    {MARK "one\n" MARK "two\n", "1:one;2:two;"},
    {MARK "\r\ntwo\n", "2:two;"},
    {"one\ntw", "1:one;2:tw...;"},
    {"12345678\n", "1:12345678;"},
    {MARK "12345678\r\n", "1:12345678;"},
    {"123456789\nnext\n", "1:too long;2:next;"},
    {"123456789012345678901234567890\nnext\n", "1:too long;2:next;"},
    {"one\n123456789", "1:one;2:too long;"},
};

TEST_EACH(lines_are_the_same_however_the_bytes_arrive, streams) {
    for (size_t piece = 1; piece <= strlen(streams[_i].stream); piece++)
        ck_assert_str_eq(read_in_pieces(streams[_i].stream, piece), streams[_i].lines);
}

TEST(an_endless_line_is_reported_once_and_not_kept) {
    lines reader = {.limit = LIMIT};
    buffer out = {0};
    const char *piece = repeated("x", 1000);
    for (int i = 0; i < 1000; i++) {
        lines_add(&reader, piece, 1000);
        describe_lines(&reader, &out);
        ck_assert_uint_eq(reader.pending.capacity, 0);
    }
    ck_assert_str_eq(own_text(&out), "1:too long;");
}

TEST(a_nul_does_not_cut_a_line_short) {
    lines reader = {.limit = LIMIT};
    lines_add(&reader, "a\0b\n", 4);
    line next;
    ck_assert(lines_next(&reader, &next));
    ck_assert_uint_eq(next.length, 3);
    lines_free(&reader);
}

TEST(a_part_is_found_only_within_the_line) {
    static const char text[] = "r start rr start";
    for (size_t from = 0; from < sizeof text; from++)
        for (size_t length = 0; from + length < sizeof text; length++)
            for (const char *rare = "star"; *rare; rare++)
                ck_assert_int_eq(
                    line_has(&(line){.text = text + from, .length = length}, "start", *rare),
                    memmem(text + from, length, "start", strlen("start")) != NULL);
}
