#include "support/test.h"

#include "kit/base/buffer.h"

TEST(all_zeroes_is_an_empty_buffer) {
    buffer b = {0};
    ck_assert_str_eq(buffer_text(&b), "");
    buffer_consume(&b, 0);
    buffer_clear(&b);
    ck_assert_str_eq(own_text(&b), "");
}

TEST(text_comes_out_in_the_order_it_went_in) {
    buffer b = {0};
    buffer_add(&b, "one ");
    buffer_append(&b, "two three", 4);
    buffer_print(&b, "%d", 3);
    buffer_consume(&b, 4);
    ck_assert_uint_eq(b.length, 5);
    ck_assert_str_eq(own_text(&b), "two 3");
}

TEST(a_separator_goes_only_between_items) {
    buffer b = {0};
    buffer_join(&b, ", ", "a");
    buffer_join(&b, ", ", "b");
    ck_assert_str_eq(own_text(&b), "a, b");
}

TEST(printing_is_whole_at_every_length) {
    for (size_t length = 0; length < 1100; length++) {
        buffer b = {0};
        const char *text = repeated("x", length);
        buffer_add(&b, "<");
        buffer_print(&b, "%s>", text);
        ck_assert_str_eq(own_text(&b), textf("<%s>", text));
    }
}

TEST(a_queue_that_is_drained_as_it_fills_stays_small) {
    buffer b = {0};
    buffer_add(&b, "012");
    for (int i = 0; i < 100000; i++) {
        buffer_add(&b, "3456789012");
        buffer_consume(&b, 10);
    }
    ck_assert_uint_le(b.capacity, 4096);
    ck_assert_str_eq(own_text(&b), "012");
}
