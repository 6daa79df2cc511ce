#include "store/games/glicko.h"

#include <math.h>

#define SCALE 173.7178
#define TAU 0.5 /* how fast volatility may change */
#define TOLERANCE 0.000001

/* The terms of the equation for the new volatility; `x` is the logarithm of its square. */
typedef struct equation {
    double phi, variance, delta, old_x;
} equation;

static double residue(const equation *e, double x) {
    double spread = e->phi * e->phi + e->variance + exp(x);
    return exp(x) * (e->delta * e->delta - spread) / (2 * spread * spread) -
           (x - e->old_x) / (TAU * TAU);
}

/* By the Illinois form of regula falsi. */
static double solve(const equation *e) {
    double excess = e->delta * e->delta - e->phi * e->phi - e->variance;
    double a = e->old_x, b = excess > 0 ? log(excess) : a - TAU;
    while (excess <= 0 && residue(e, b) < 0)
        b -= TAU;
    double at_a = residue(e, a), at_b = residue(e, b);
    while (fabs(b - a) > TOLERANCE) {
        double c = a + (a - b) * at_a / (at_b - at_a), at_c = residue(e, c);
        if (at_c * at_b <= 0) {
            a = b;
            at_a = at_b;
        } else {
            at_a /= 2;
        }
        b = c;
        at_b = at_c;
    }
    return exp(a / 2);
}

glicko glicko_update(glicko player, const glicko_game *games, size_t count) {
    double information = 0, surprise = 0;
    for (const glicko_game *game = games; game < games + count; game++) {
        double doubt = game->opponent.deviation / SCALE;
        double weight = 1 / sqrt(1 + 3 * doubt * doubt / (M_PI * M_PI));
        double expected = 1 / (1 + exp(-weight * (player.rating - game->opponent.rating) / SCALE));
        information += weight * weight * fmax(expected * (1 - expected), 1e-12);
        surprise += weight * (game->score - expected);
    }
    double phi = player.deviation / SCALE;
    double volatility = solve(&(equation){phi, 1 / information, surprise / information,
                                          log(player.volatility * player.volatility)});
    double variance = 1 / (1 / (phi * phi + volatility * volatility) + information);
    return (glicko){player.rating + SCALE * variance * surprise,
                    fmin(SCALE * sqrt(variance), GLICKO_NEWCOMER.deviation), volatility};
}

glicko glicko_rest(glicko player, double periods) {
    double growth = SCALE * player.volatility;
    player.deviation = fmin(sqrt(player.deviation * player.deviation + periods * growth * growth),
                            GLICKO_NEWCOMER.deviation);
    return player;
}
