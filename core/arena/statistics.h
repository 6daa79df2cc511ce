/* The sums behind an arena's report. */
#ifndef ARENA_STATISTICS_H
#define ARENA_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct estimate {
    size_t count;
    double mean, error;
} estimate;

/* Of the values, or of each less its fellow in `less` unless that is NULL. NANs are passed over. */
estimate estimate_of(const double *values, const double *less, size_t count);

/* How often chance alone would put a mean of differences so far from 0, by Student's t. It is never
 * less than the chance that all of them have one sign, which matters when they are all alike. */
double estimate_doubt(estimate difference);

/* Holm's method: which doubts are small enough that, 19 times in 20, none of those is chance. */
void doubts_settle(const double *doubts, size_t count, bool *is_real);

/* Bradley and Terry's ratings, on Elo's scale around 1500. In both matrices, row i and column j are
 * about i against j. */
void ratings_fit(const double *points, const double *games, size_t count, double *ratings,
                 double *errors);

#endif
