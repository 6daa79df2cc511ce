#include "learn.h"

#include "table.h"

#include <math.h>
#include <stdlib.h>

enum {
    ONE = 1 << 26,                     /* a safety of 1, in fixed point */
    STORED_ONE = ONE / 32768,          /* SAFETY_UNIT */
    HEAVIEST = INT16_MAX * STORED_ONE, /* weights drift apart, and a file holds no more than this */
    EPISODE = 300,                     /* moves, at most */
    ODD_EPISODE = 100,                 /* from a start that is not typical */
    LANES = 3, /* episodes played in turn, so that each waits for memory while the others go on */
    ROUNDS = 3000,
    CROWDED = 1, /* with no more empty cells than this, every new tile is tried */
    AHEAD = 3,   /* how many visits early their weights are fetched */
};

static const float LAMBDA = 0.6F;

/* What an error of 1 adds to a weight's sums. They are halved whenever they outgrow 15 bits. */
static const float ERROR_SCALE = 2000;

/* The safety that a young learner gives up to keep its formation. */
static const float LOYALTY = 0.05F;

/* Heavy tiles stay where they are for longer than safety looks ahead, and a learner may settle on a
 * formation that is easy now and cannot make 32768. So once two could be on the board, each move
 * with them out of order costs this share of its safety, and only half of such boards begin later
 * episodes. */
static const float STRAYING = 0.0002F;

/* A weight is kept in 64 bits with its coherence, so that learning touches no memory that valuing
 * has not: the value, then the sum of its recent errors, then the sum of their sizes. */
HOT uint64_t packed(int32_t value, int32_t signed_sum, int32_t absolute_sum) {
    return (uint32_t)value | (uint64_t)(uint16_t)signed_sum << 32 | (uint64_t)absolute_sum << 48;
}

HOT int32_t value_at(const school *s, size_t place) {
    return (int32_t)atomic_load_explicit(&s->weights[place], memory_order_relaxed);
}

school *school_open(const design *d, parlor_error *error) {
    school *s = table_allocate(sizeof *s, error);
    if (!s)
        return NULL;
    s->places = places_in(d);
    s->heavy_rank = d->heavy_rank;
    s->starts.late_share = d->late_share;
    s->weights = table_allocate(s->places * sizeof *s->weights, error);
    if (!s->weights) {
        school_close(s);
        return NULL;
    }
    s->wide = processor_is_wide();
    indexer_fill(&s->indexer, d);
    slide_table_fill(&s->slides);
    return s;
}

void school_close(school *s) {
    table_free((void *)s->weights, s->places * sizeof *s->weights);
    table_free(s, sizeof *s);
}

/* Files do not keep the coherence. Starting it low keeps a resumed run from shaking up what has
 * been learnt; a weight that is really wrong soon earns its rate back. */
void school_import(school *s, const learning *learnt) {
    for (size_t i = 0; i < s->places; i++)
        if (learnt->weights[i])
            atomic_init(&s->weights[i], packed(learnt->weights[i] * STORED_ONE, 0, 1024));
    for (int i = 0; i < STRETCHES; i++)
        starts_recall(&s->starts, i, learnt->hazards[i]);
}

void school_export(const school *s, learning *learnt) {
    for (size_t i = 0; i < s->places; i++) {
        int64_t value = value_at(s, i);
        int64_t rounded = (value + (value < 0 ? -STORED_ONE : STORED_ONE) / 2) / STORED_ONE;
        learnt->weights[i] = (int16_t)CLAMP(rounded, -INT16_MAX, INT16_MAX);
    }
    school_hazards(s, learnt->hazards);
}

void school_hazards(const school *s, float hazards[STRETCHES]) {
    for (int i = 0; i < STRETCHES; i++)
        hazards[i] = starts_hazard(&s->starts, i);
}

/* A board after a slide, until its episode ends and it is corrected. */
typedef struct visit {
    features features;
    bitboard board;
    uint32_t sum;
    float luck;  /* what the next board was worth, less what was to be expected of it */
    bool random; /* the slide to it was not the best */
} visit;

/* The slides that can follow one new tile. */
typedef struct choices {
    features features[4];
    bitboard boards[5];
    int count;
} choices;

typedef struct lane {
    visit visits[EPISODE + 1];
    choices tiles[2 * CROWDED]; /* a 2 and a 4 for each empty cell; or only the tile that came */
    int tile_count;
    int came;
    uint32_t added;
    int length;
    start start;
} lane;

HOT float safety_at(const school *s, const features *f) {
    const _Atomic uint64_t *weights = s->weights;
    int32_t sum = 0;
#pragma GCC unroll 24
    for (int i = 0; i < FEATURES; i++)
        sum += (int32_t)atomic_load_explicit(&weights[f->at[i]], memory_order_relaxed);
    return (float)sum / ONE;
}

HOT void ask_for(const school *s, const features *f) {
    const void *restrict weights = s->weights;
#pragma GCC unroll 24
    for (int i = 0; i < FEATURES; i++)
        __builtin_prefetch((const uint64_t *)weights + f->at[i]);
}

/* Returns the new safety. */
HOT float correct(school *s, const features *f, float target, float rate, float *error) {
    _Atomic uint64_t *weights = s->weights;
    alignas(32) uint64_t words[FEATURES];
    int32_t sum = 0;
#pragma GCC unroll 24
    for (int i = 0; i < FEATURES; i++) {
        words[i] = atomic_load_explicit(&weights[f->at[i]], memory_order_relaxed);
        sum += (int32_t)words[i];
    }
    *error = CLAMP(target - (float)sum / ONE, -1, 1);
    float share = *error * rate * ONE / FEATURES;
    int32_t size = (int32_t)(fabsf(*error) * ERROR_SCALE) + 1;
    int32_t signed_size = *error < 0 ? -size : size;
    for (int i = 0; i < FEATURES; i++) {
        int32_t sums = (int32_t)(words[i] >> 32);
        int32_t signed_sum = (int16_t)sums, absolute_sum = sums >> 16;
        int32_t change =
            (int32_t)(share * (float)(abs(signed_sum) + 1) / (float)(absolute_sum + 1));
        absolute_sum += size;
        signed_sum += signed_size;
        int32_t halved = absolute_sum >> 15;
        int32_t value = CLAMP((int32_t)words[i] + change, -HEAVIEST, HEAVIEST);
        sum += value - (int32_t)words[i];
        words[i] = packed(value, signed_sum >> halved, absolute_sum >> halved);
    }
#pragma GCC unroll 24
    for (int i = 0; i < FEATURES; i++)
        atomic_store_explicit(&weights[f->at[i]], words[i], memory_order_relaxed);
    return (float)sum / ONE;
}

/* Whether the top row holds the tiles from `least_rank` on, as many as it can, the largest first.
 */
HOT bool is_in_formation(const school *s, bitboard b, int least_rank) {
    uint32_t stage;
    b = upright(&s->indexer, b, &stage);
    for (int cell = 0; stage >> (least_rank - LARGE_RANK) && cell < 4; cell++, b >>= 4) {
        int highest = 31 - __builtin_clz(stage);
        if ((int)(b & 15) != highest + LARGE_RANK)
            return highest + LARGE_RANK == HIGHEST_RANK;
        stage ^= 1U << highest;
    }
    return true;
}

HOT bool has_strayed(const school *s, const visit *v) {
    return v->sum >= 2U << s->heavy_rank && !is_in_formation(s, v->board, s->heavy_rank);
}

/* Goes back over an episode, so that what its end showed reaches its beginning at once. */
HOT void look_back(school *s, const lane *l, bool died, float rate) {
    const visit *last = &l->visits[l->length - 1];
    float later = died ? 0 : has_highest(last->board) ? 1 : safety_at(s, &last->features);
    passage p = {.died = died};
    for (int i = l->length - (died ? 1 : 2); i >= 0; i--) {
        const visit *v = &l->visits[i];
        ask_for(s, &l->visits[MAX(i - AHEAD, 0)].features);
        bool strayed = has_strayed(s, v);
        float target = safety_before(later - v->luck) - (strayed ? STRAYING * later : 0), error;
        float safety = correct(s, &v->features, target, rate, &error);
        later = v->random ? safety : safety + LAMBDA * (target - safety);
        p.moves++;
        p.safeties += safety;
        p.errors += fabsf(error);
        if (l->start.typical && (!i || stretch_of(v[-1].sum) != stretch_of(v->sum))) {
            p.entry = i && !(strayed && i % 2) ? v->board : 0;
            starts_note(&s->starts, stretch_of(v->sum), &p);
            p = (passage){0};
        }
    }
}

HOT void list_choices(bool wide, const school *s, bitboard b, choices *c) {
    slides next = slide_all_ways(&s->slides, b);
    c->count = 0;
    for (int way = 0; way < 4; way++) {
        c->boards[c->count] = next.boards[way];
        c->count += next.boards[way] != b;
    }
    for (int k = 0; k < c->count; k++) {
        features_of(wide, &s->indexer, c->boards[k], &c->features[k]);
        ask_for(s, &c->features[k]);
    }
}

HOT void deal(bool wide, const school *s, lane *l, dice *d) {
    bitboard b = l->visits[l->length - 1].board;
    bitboard tile = with_spawn(b, split_mix(d->seed, ++d->rolls)) ^ b;
    uint64_t empty = empty_cells(b);
    l->added = tile & EACH_NIBBLE ? 2 : 4;
    l->tile_count = l->came = 0;
    if (count_cells(empty) > CROWDED) {
        list_choices(wide, s, b | tile, &l->tiles[l->tile_count++]);
        return;
    }
    for (; empty; empty &= empty - 1) {
        for (int four = 0; four < 2; four++) {
            bitboard other = (empty & -empty) << four;
            l->came = other == tile ? l->tile_count : l->came;
            list_choices(wide, s, b | other, &l->tiles[l->tile_count++]);
        }
    }
}

/* Returns the safety of the slide that it picks; 0 if there is none. */
HOT float choose(const school *s, const choices *c, bool young, int *best) {
    float most = -INFINITY, safety = 0;
    for (int k = 0; k < c->count; k++) {
        float own = has_highest(c->boards[k]) ? 1 : safety_at(s, &c->features[k]);
        float appeal = young && !is_in_formation(s, c->boards[k], LARGE_RANK) ? own - LOYALTY : own;
        *best = appeal > most ? k : *best;
        safety = appeal > most ? own : safety;
        most = MAX(appeal, most);
    }
    return safety;
}

/* Returns false if the game is lost. */
HOT bool advance(const school *s, lane *l, bool young, dice *d) {
    const choices *c = &l->tiles[l->came];
    int best = 0, unused = 0;
    float safety = choose(s, c, young, &best), expected = l->tile_count == 1 ? safety : 0;
    for (int i = 0; l->tile_count > 1 && i < l->tile_count; i++)
        expected += (i % 2 ? 0.2F : 1.8F) / (float)l->tile_count *
                    (i == l->came ? safety : choose(s, &l->tiles[i], young, &unused));
    bool random = c->count && l->start.sloppiness > 0 &&
                  (float)dice_roll(d, 1024) < 1024 * l->start.sloppiness;
    if (random) {
        best = (int)dice_roll(d, (size_t)c->count);
        safety = safety_at(s, &c->features[best]);
    }
    visit *last = &l->visits[l->length - 1];
    last->luck = safety - expected;
    if (c->count)
        l->visits[l->length++] =
            (visit){c->features[best], c->boards[best], last->sum + l->added, 0, random};
    return c->count;
}

HOT void begin(bool wide, school *s, lane *l, manner how, dice *d) {
    l->start = starts_draw(&s->starts, how.stage, how.young, d);
    l->visits[0] = (visit){.board = l->start.board, .sum = tile_sum(l->start.board)};
    features_of(wide, &s->indexer, l->start.board, &l->visits[0].features);
    l->length = 1;
}

HOT lesson teach(bool wide, school *s, manner how, dice *d) {
    lane lanes[LANES];
    lesson done = {0};
    for (lane *l = lanes; l < lanes + LANES; l++) {
        begin(wide, s, l, how, d);
        deal(wide, s, l, d);
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (lane *l = lanes; l < lanes + LANES; l++) {
            bool died = !advance(s, l, how.young, d);
            if (died || l->length > (l->start.typical ? EPISODE : ODD_EPISODE) ||
                has_highest(l->visits[l->length - 1].board) || round == ROUNDS - 1) {
                look_back(s, l, died, how.rate);
                done.games++;
                begin(wide, s, l, how, d);
            }
            deal(wide, s, l, d);
        }
    }
    done.moves = ROUNDS * LANES;
    return done;
}

WIDE static lesson teach_widely(school *s, manner how, dice *d) {
    return teach(true, s, how, d);
}

lesson school_teach(school *s, manner how, dice *d) {
    return s->wide ? teach_widely(s, how, d) : teach(false, s, how, d);
}
