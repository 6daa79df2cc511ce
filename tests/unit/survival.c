/* The networks of `quick` and `strong`: the two paths through them, and what they take for granted.
 */
#include "support/test.h"

#include "survival/learn.h"

#include <stdlib.h>

static const shape shapes[] = {SMALL, LARGE};

/* With the groups of that shape, in a table that is small enough to fill. */
static design reduced(shape s) {
    design d = *design_of(s);
    d.places = s == SMALL ? 11 << 12 : 1 << 16;
    return d;
}

static learning *room_for(const design *d) {
    return own(mem_alloc(1, sizeof(learning) + places_in(d) * sizeof(int16_t)), free);
}

static bitboard any_board(uint64_t i) {
    bitboard b = split_mix(3, i) & (i % 2 ? split_mix(4, i) : UINT64_MAX);
    return b ^ empty_cells(~b);
}

TEST_EACH(the_wide_and_the_portable_path_give_the_same_values, shapes) {
    design d = reduced(shapes[_i]);
    learning *learnt = room_for(&d);
    for (size_t i = 0; i < places_in(&d); i++)
        learnt->weights[i] = (int16_t)split_mix(1, i);
    static network fastest, portable;
    network_open(&fastest, &d, learnt);
    portable = fastest;
    portable.wide = false;
    for (uint64_t i = 1; i <= 20000; i++) {
        bitboard b = any_board(i);
        float one, other;
        network_value(&fastest, &b, 1, &one);
        network_value(&portable, &b, 1, &other);
        if (one != other)
            ck_abort_msg("board %llu: %f against %f", (unsigned long long)i, one, other);
    }
}

static learning *learnt_by(const design *d, bool portably) {
    parlor_error error;
    school *s = school_open(d, &error);
    ck_assert_msg(s, "%s", error.message);
    s->wide &= !portably;
    dice rolls = {1, 0};
    for (int i = 0; i < 6; i++)
        school_teach(s, (manner){i < 3, 0.5F, starts_draw_stage(&s->starts, &rolls)}, &rolls);
    learning *learnt = room_for(d);
    school_export(s, learnt);
    school_close(s);
    return learnt;
}

TEST_EACH(the_wide_and_the_portable_path_learn_the_same, shapes) {
    design d = reduced(shapes[_i]);
    size_t bytes = places_in(&d) * sizeof(int16_t);
    const learning *fastest = learnt_by(&d, false);
    ck_assert(memcmp(fastest->weights, learnt_by(&d, true)->weights, bytes) == 0);
    ck_assert(memcmp(fastest->weights, room_for(&d)->weights, bytes) != 0);
}

TEST_EACH(every_place_is_within_the_table, shapes) {
    const design *d = design_of(shapes[_i]);
    static indexer x;
    indexer_fill(&x, d);
    uint32_t highest = 0;
    for (uint64_t i = 1; i <= 20000; i++) {
        features f;
        features_of(false, &x, any_board(i), &f);
        for (int k = 0; k < FEATURES; k++)
            highest = MAX(highest, f.at[k]);
    }
    ck_assert_uint_lt(highest, places_in(d));
    ck_assert_uint_gt(highest, d->places / 100 * 99);
}

TEST(weights_that_are_taken_up_come_out_unchanged) {
    design d = reduced(SMALL);
    const learning *first = learnt_by(&d, false);
    learning *second = room_for(&d);
    parlor_error error;
    school *s = school_open(&d, &error);
    school_import(s, first);
    school_export(s, second);
    school_close(s);
    ck_assert(memcmp(first->weights, second->weights, places_in(&d) * sizeof(int16_t)) == 0);
    for (int i = 0; i < STRETCHES; i++)
        ck_assert_float_eq_tol(first->hazards[i], second->hazards[i], 1e-6F);
}

TEST(no_weight_outgrows_what_a_file_can_hold) {
    design d = reduced(SMALL);
    learning *full = room_for(&d);
    for (size_t i = 0; i < places_in(&d); i++)
        full->weights[i] = split_mix(1, i) % 2 ? INT16_MAX : -INT16_MAX;
    parlor_error error;
    school *s = school_open(&d, &error);
    school_import(s, full);
    int32_t limit = abs((int32_t)s->weights[0]), heaviest = 0, lightest = limit;
    dice rolls = {1, 0};
    school_teach(s, (manner){true, 1, 0}, &rolls);
    for (size_t i = 0; i < places_in(&d); i++) {
        heaviest = MAX(heaviest, abs((int32_t)s->weights[i]));
        lightest = MIN(lightest, abs((int32_t)s->weights[i]));
    }
    school_close(s);
    ck_assert_int_eq(heaviest, limit);
    ck_assert_int_lt(lightest, limit);
}
