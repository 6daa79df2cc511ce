#include "outlook.h"

#include "kit/base/common.h"

#include <math.h>

enum { FIRST_GOAL_RANK = 11 };

/* A new tile is worth 2.2 on average. One in ten is a 4, which has not scored its 4 points. */
static const float MOVES_A_STRETCH = STRETCH / 2.2F, UNSCORED_A_MOVE = 0.4F;

/* A game that is beyond saving still lasts a little, which gives it about this much safety; and it
 * scores about this much for each move. */
static const double DOOMED = 0.02, POINTS_A_LAST_MOVE = 8;

/* Past 32768, a stretch is like the one whose sum lacks its highest gap: see `grid_fit`. */
static uint32_t stretch_like(uint32_t index) {
    while (index > 32768 / STRETCH) {
        uint32_t gaps = ~index & UINT32_MAX >> __builtin_clz(index);
        uint32_t below = gaps ? UINT32_MAX >> 1 >> __builtin_clz(gaps) : 0;
        index = (index >> 1 & ~below) | (index & below);
    }
    return index;
}

/* As `grid_worth`, for the fewest tiles that have this sum. */
static double tidy_worth(uint64_t sum) {
    double worth = 0;
    for (; sum; sum &= sum - 1)
        worth += (__builtin_ctzll(sum) - 1) * (double)(sum & -sum);
    return worth;
}

void outlook_fill(outlook *o, const float hazards[STRETCHES], float even_danger) {
    *o = (outlook){0};
    float fading = powf(DISCOUNT, MOVES_A_STRETCH);
    for (uint32_t i = ALL_STRETCHES; i-- > 0;) {
        float unaided = fminf(hazards[stretch_like(i)], 1) * MOVES_A_STRETCH;
        float danger = unaided > 0 ? unaided * unaided / (unaided + even_danger) : 0;
        uint64_t sum = (uint64_t)i * STRETCH;
        float gain = (float)(tidy_worth(sum + STRETCH) - tidy_worth(sum));
        o->danger[i] = danger + o->danger[i + 1];
        o->danger_seen[i] = danger + fading * o->danger_seen[i + 1];
        o->points[i] =
            expf(-danger) * (gain - UNSCORED_A_MOVE * MOVES_A_STRETCH + o->points[i + 1]);
    }
}

static uint32_t stretch_at(uint64_t sum) {
    return (uint32_t)MIN(sum / STRETCH, ALL_STRETCHES - 1);
}

static double danger_unseen(const outlook *o, uint32_t from, uint32_t to) {
    if (from >= to)
        return 0;
    float fading = powf(DISCOUNT, MOVES_A_STRETCH * (float)(to - from));
    return o->danger[from] - o->danger[to] - (o->danger_seen[from] - fading * o->danger_seen[to]);
}

/* The last stretch before 65536 has one more large tile than any that a network has learnt, so
 * neither its losses nor its safety tell of it. About one game in sixteen gets through. */
static double danger_unlearnt(uint64_t sum, int goal_rank) {
    static const double WHOLE_STRETCH = 2.8;
    uint64_t goal = UINT64_C(1) << goal_rank;
    return goal > 32768 && sum < goal ? WHOLE_STRETCH * fmin((double)(goal - sum) / STRETCH, 1) : 0;
}

/* Only a slide that no other can follow has no chance at all, and only the merge itself is sure. */
static double chance_after(double safety, double estimate) {
    return safety > safety_before(0) ? CLAMP(estimate, 0.001, 0.999) : 0;
}

void outlook_appraise(const outlook *o, const grid *g, const float safeties[4], bool ends_at_goal,
                      appraisal *a) {
    uint64_t sum = 0;
    for (int i = 0; i < 16; i++)
        sum += UINT64_C(1) << g->ranks[i] & ~UINT64_C(1);
    uint32_t now = stretch_at(sum);
    int goal_rank = MAX(grid_highest(g) + 1, FIRST_GOAL_RANK);
    a->goal_rank = goal_rank <= LAST_RANK ? goal_rank : 0;
    /* The last merges come when the sum is already a little past the goal. */
    double later = exp(-danger_unseen(o, now, stretch_at((1U << a->goal_rank) + STRETCH)) -
                       danger_unlearnt(sum, a->goal_rank));
    double worth = grid_worth(g);
    double prize = o->points[now] * expf(fminf(o->danger_seen[now], 20)) +
                   MAX(tidy_worth(sum / STRETCH * STRETCH) - worth, 0);
    if (ends_at_goal)
        prize = MAX(tidy_worth(1U << FIRST_GOAL_RANK) - worth, 1 << FIRST_GOAL_RANK);
    for (parlor_direction way = PARLOR_LEFT; way <= PARLOR_DOWN; way++) {
        grid after = grid_slid(g, way);
        double own = grid_worth(&after) - worth;
        double safety = MAX(safeties[way], 0);
        double through = MAX(safety - DOOMED, 0) / (1 - DOOMED);
        double lasting = MIN(safety, DOOMED) / (1 - DISCOUNT) * POINTS_A_LAST_MOVE;
        a->chances[way] =
            grid_highest(&after) >= goal_rank ? 1 : chance_after(safety, MIN(through, 1) * later);
        if (ends_at_goal) /* a win now goes before the few points that waiting would add */
            through = a->chances[way] < 1 ? MIN(through, 1) * 0.99 : 1;
        a->values[way] = through * MAX(prize, own) + MAX(1 - through, 0) * own + lasting;
    }
}
