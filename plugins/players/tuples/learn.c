#include "learn.h"

#include "weights.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIXED_POINT = 256,
    HORIZON = 4, /* a board is corrected once this many later errors are known */
    ERROR_UNIT = 128,
    LARGEST_ERROR = 2048,
    RETRIES = 2,
    RING = 8,
    WAYPOINT_SPACING = 64,
    MOST_WAYPOINTS = 1024,
};

/* Threads that keep writing the most used weights spend their time passing cache lines to and fro.
 * So a weight that is seasoned and calm takes only one correction in STRIDE, that much larger. */
enum { SEASONED = 8192, CALM = 8, STRIDE = 4 };

static const float LAMBDA = 0.5F; /* how much each later error counts against the one before */

/* It is stored in 64 bits, so that learning touches no memory that valuing has not. */
typedef struct weight {
    int32_t value;      /* in fixed point */
    int32_t signed_sum; /* of its recent errors, in ERROR_UNITs; both sums fit 16 bits */
    int32_t absolute_sum;
} weight;

/* A board that waits for its correction. */
typedef struct pending {
    uint32_t features[MOST_FEATURES];
    float value;
    float error; /* against what the next move showed */
} pending;

typedef struct trail {
    bitboard waypoints[MOST_WAYPOINTS];
    size_t count;
} trail;

HOT weight load(const _Atomic uint64_t *from) {
    uint64_t bits = atomic_load_explicit(from, memory_order_relaxed);
    return (weight){(int32_t)bits, (int16_t)(bits >> 32), (uint16_t)(bits >> 48)};
}

HOT void store(_Atomic uint64_t *to, weight w) {
    atomic_store_explicit(to,
                          (uint32_t)w.value | (uint64_t)(uint16_t)w.signed_sum << 32 |
                              (uint64_t)w.absolute_sum << 48,
                          memory_order_relaxed);
}

/* Files do not keep the coherence. Starting it low keeps a resumed run from shaking up what has
 * been learnt; a weight that is really wrong soon earns its rate back. */
static void take_weights(school *s, const network *from) {
    for (size_t i = 0; i < weight_count(s->shape); i++) {
        if (from->weights[i])
            store(&s->weights[i],
                  (weight){(int32_t)((float)from->weights[i] * from->unit * FIXED_POINT), 0, 64});
    }
}

school *school_open(const network *from, parlor_error *error) {
    school *s = mem_alloc(1, sizeof *s);
    s->shape = from->shape;
    s->weights = table_allocate(weight_count(s->shape) * sizeof *s->weights, error);
    if (!s->weights) {
        school_close(s);
        return NULL;
    }
    slide_table_fill(&s->slides);
    if (from->weights)
        take_weights(s, from);
    return s;
}

void school_close(school *s) {
    table_free((void *)s->weights, weight_count(s->shape) * sizeof *s->weights);
    free(s);
}

void school_export(const school *s, network *to) {
    int32_t largest = FIXED_POINT;
    for (size_t i = 0; i < weight_count(s->shape); i++) {
        int32_t size = abs(load(&s->weights[i]).value);
        largest = MAX(largest, size);
    }
    int32_t step = largest / INT16_MAX + 1;
    to->unit = (float)step / FIXED_POINT;
    for (size_t i = 0; i < weight_count(s->shape); i++) {
        int32_t value = load(&s->weights[i]).value;
        int32_t rounded = (value + (value < 0 ? -step : step) / 2) / step;
        to->weights[i] = (int16_t)CLAMP(rounded, -INT16_MAX, INT16_MAX);
    }
}

/* The legal slides of a board. */
typedef struct choices {
    int count;
    bitboard boards[4];
    uint32_t points[4];
    uint32_t features[4][MOST_FEATURES];
} choices;

HOT void list_choices(shape form, const school *s, bitboard b, choices *c) {
    slides next = slide_all_ways(&s->slides, b);
    c->count = 0;
    for (int way = 0; way < 4; way++) {
        c->boards[c->count] = next.boards[way];
        c->points[c->count] = next.points[way];
        c->count += next.boards[way] != b;
    }
    for (int i = 0; i < c->count; i++)
        features_of(form, c->boards[i], c->features[i]);
}

/* Corrects board number `oldest` by its own error and, fading, by those before number `end`. The
 * large network waits on memory, so meanwhile it asks for what the `coming` choices will need. */
HOT void settle(shape form, school *s, const pending *ring, size_t oldest, size_t end,
                const choices *coming) {
    float error = 0;
    for (size_t i = end; i-- > oldest;)
        error = error * LAMBDA + ring[i % RING].error;
    float rate = form == SMALL ? 0.25F : 0.5F; /* more of its features coincide */
    float share = error * rate * FIXED_POINT / (float)feature_count(form);
    int32_t size = (int32_t)MIN(fabsf(error) / ERROR_UNIT + 1, LARGEST_ERROR);
    int32_t signed_size = error < 0 ? -size : size;
    _Atomic uint64_t *weights = s->weights;
    _Atomic uint64_t unwanted;
    bool shared = s->shared;
    for (int i = 0; i < feature_count(form); i++) {
        for (int k = 0; form == LARGE && k < 4; k++)
            __builtin_prefetch((const void *)&weights[coming->features[k][i]]);
        _Atomic uint64_t *place = &weights[ring[oldest % RING].features[i]];
        weight w = load(place);
        bool rests =
            shared && w.absolute_sum > SEASONED && abs(w.signed_sum) * CALM < w.absolute_sum;
        place = rests && (oldest + (size_t)i) % STRIDE ? &unwanted : place;
        w.value += (int32_t)((rests ? share * STRIDE : share) * (float)(abs(w.signed_sum) + 1) /
                             (float)(w.absolute_sum + 1));
        w.signed_sum += signed_size;
        w.absolute_sum += size;
        if (w.absolute_sum > INT16_MAX)
            w = (weight){w.value, w.signed_sum / 2, w.absolute_sum / 2};
        store(place, w);
    }
}

/* Picks the slide with the most points in view, and describes its board. */
HOT int choose(shape form, const school *s, const choices *c, pending *chosen) {
    const _Atomic uint64_t *weights = s->weights;
    int best = 0;
    int64_t most = INT64_MIN;
    for (int k = 0; k < c->count; k++) {
        int64_t sum = (int64_t)c->points[k] * FIXED_POINT;
#pragma GCC unroll 40
        for (int i = 0; i < feature_count(form); i++)
            sum += load(&weights[c->features[k][i]]).value;
        best = sum > most ? k : best;
        most = MAX(sum, most);
    }
    chosen->value = (float)most / FIXED_POINT - (float)c->points[best];
    memcpy(chosen->features, c->features[best], (size_t)feature_count(form) * sizeof(uint32_t));
    return best;
}

HOT lesson play_out(shape form, school *s, bitboard b, dice *d, trail *behind) {
    pending ring[RING] = {0};
    choices c = {0};
    lesson done = {0};
    size_t settled = 0;
    for (behind->count = 0;; done.moves++) {
        if (done.moves % WAYPOINT_SPACING == 0 && behind->count < MOST_WAYPOINTS)
            behind->waypoints[behind->count++] = b;
        list_choices(form, s, b, &c);
        pending *last = &ring[(done.moves + RING - 1) % RING];
        last->error = -last->value;
        if (!c.count)
            break;
        if (done.moves - settled > HORIZON)
            settle(form, s, ring, settled++, done.moves - 1, &c);
        pending *now = &ring[done.moves % RING];
        int best = choose(form, s, &c, now);
        last->error += (float)c.points[best] + now->value;
        done.score += c.points[best];
        b = with_spawn(c.boards[best], split_mix(d->seed, ++d->rolls));
    }
    while (settled < done.moves)
        settle(form, s, ring, settled++, done.moves, &c);
    return done;
}

static lesson play_from(school *s, bitboard b, dice *d, trail *behind) {
    return s->shape == SMALL ? play_out(SMALL, s, b, d, behind) : play_out(LARGE, s, b, d, behind);
}

/* A searching player lives much longer than the learner does. Going back halfway and trying again
 * shows the network more of those later boards. */
lesson school_teach(school *s, dice *d) {
    trail behind;
    d->rolls += 2;
    bitboard opening =
        opening_board(split_mix(d->seed, d->rolls - 1), split_mix(d->seed, d->rolls));
    lesson whole = play_from(s, opening, d, &behind);
    for (int i = 0; i < RETRIES && behind.count > 1; i++)
        whole.moves += play_from(s, behind.waypoints[behind.count / 2], d, &behind).moves;
    return whole;
}
