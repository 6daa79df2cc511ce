#include "arena/statistics.h"

#include "kit/base/common.h"

#include <math.h>
#include <stdlib.h>

estimate estimate_of(const double *values, const double *less, size_t count) {
    estimate e = {0};
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        double value = values[i] - (less ? less[i] : 0);
        if (isnan(value))
            continue;
        double change = value - e.mean;
        e.mean += change / (double)++e.count;
        squares += change * (value - e.mean);
    }
    e.error = e.count < 2 ? 0 : sqrt(squares / (double)(e.count - 1) / (double)e.count);
    return e;
}

/* For whole degrees of freedom, the chance to lie within t is a finite series. */
static double beyond_t(double t, size_t freedom) {
    if (freedom > 2000)
        return erfc(t / M_SQRT2);
    double angle = atan(t / sqrt((double)freedom)), cosine = cos(angle);
    bool is_odd = freedom % 2;
    double term = is_odd ? cosine : 1, sum = 0;
    for (size_t power = is_odd; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return 1 - (is_odd ? (angle + sin(angle) * sum) * M_2_PI : sin(angle) * sum);
}

double estimate_doubt(estimate d) {
    if (d.count < 2 || fabs(d.mean) < 1e-12)
        return 1;
    double by_t = d.error > 0 ? beyond_t(fabs(d.mean) / d.error, d.count - 1) : 0;
    return MAX(by_t, pow(2, 1 - (double)d.count));
}

static int rising(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

void doubts_settle(const double *doubts, size_t count, bool *is_real) {
    double *sorted = mem_alloc(count + 1, sizeof *sorted), largest = -1;
    for (size_t i = 0; i < count; i++)
        sorted[i] = doubts[i];
    qsort(sorted, count, sizeof *sorted, rising);
    for (size_t i = 0; i < count && sorted[i] * (double)(count - i) <= 0.05; i++)
        largest = sorted[i];
    for (size_t i = 0; i < count; i++)
        is_real[i] = doubts[i] <= largest;
    free(sorted);
}

/* Everyone is given one drawn game against a strength of 1, so a clean sweep has a finite rating.
 * Each pass takes a damped Newton step in every logarithm of a strength. */
void ratings_fit(const double *points, const double *games, size_t count, double *ratings,
                 double *errors) {
    static const double ELO = 400 / M_LN10;
    double *logs = mem_alloc(count, sizeof *logs), moved = 1, mean = 0;
    for (int pass = 0; pass < 2000 && moved > 1e-7; pass++) {
        moved = 0;
        for (size_t i = 0; i < count; i++) {
            double expected = 1 / (1 + exp(-logs[i]));
            double surplus = 0.5 - expected, information = expected * (1 - expected);
            for (size_t j = 0; j < count; j++) {
                expected = 1 / (1 + exp(logs[j] - logs[i]));
                surplus += points[i * count + j] - games[i * count + j] * expected;
                information += games[i * count + j] * expected * (1 - expected);
            }
            double change = CLAMP(surplus / information, -1, 1);
            logs[i] += change;
            moved = MAX(moved, fabs(change));
            errors[i] = round(ELO / sqrt(information));
        }
    }
    for (size_t i = 0; i < count; i++)
        mean += logs[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        ratings[i] = round(1500 + ELO * (logs[i] - mean));
    free(logs);
}
