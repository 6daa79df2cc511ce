/* Where lessons begin. Nearly all of a game is easy, so the learner does not play whole ones. It
 * keeps the boards with which it lately entered each stretch, and sets out most often from the
 * stretches where it errs most. Threads share all this without locks. */
#ifndef SURVIVAL_STARTS_H
#define SURVIVAL_STARTS_H

#include "kit/base/ranking.h"
#include "network.h"

enum { POOL = 256 };

typedef struct stretch {
    _Atomic bitboard pool[POOL];
    _Atomic uint32_t arrivals;
    _Atomic float error; /* of a lesson's moves, on average */
    _Atomic float moves; /* these three fade together */
    _Atomic float safeties;
    _Atomic float deaths;
} stretch;

typedef struct starts {
    stretch stretches[STRETCHES];
    float late_share; /* as the design has it */
} starts;

/* A board just after a slide. */
typedef struct start {
    bitboard board;
    bool typical;     /* of the learner's own games */
    float sloppiness; /* how many of the moves from it are to be made at random */
} start;

/* A stage is the part of a game that has one set of large tiles. */
uint32_t starts_draw_stage(const starts *s, dice *d);

/* A `young` learner is mostly given tidy boards that it could not yet reach by itself. */
start starts_draw(starts *s, uint32_t stage, bool young, dice *d);

/* What one lesson met in one stretch. */
typedef struct passage {
    bitboard entry; /* 0 if the lesson began there */
    float moves;
    float safeties;
    float errors;
    bool died;
} passage;

void starts_note(starts *s, uint32_t index, const passage *p);

/* The losses in a stretch for each move, and how to take them up from an earlier run. */
float starts_hazard(const starts *s, int index);
void starts_recall(starts *s, int index, float hazard);

uint32_t tile_sum(bitboard b);

HOT uint32_t stretch_of(uint32_t sum) {
    return MIN(sum / STRETCH, STRETCHES - 1);
}

#endif
