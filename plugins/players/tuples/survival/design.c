#include "design.h"

/* The large tiles lie along the top, the largest on the left, and the lowest bit of a digit is the
 * left cell. The first group has no cells: see `sight`. */

/* A small table has room only for groups of up to six cells. */
static const design small = {
    .groups = {0x0000, 0xF000, 0x1111, 0x8888, 0x0077, 0x00EE, 0x0770, 0x0EE0,
               0x7700, 0xEE00, 0x0333, 0x0666, 0x0CCC, 0x3330, 0x6660, 0xCCC0,
               0x003F, 0x00CF, 0xF300, 0xFC00, 0x1133, 0x3311, 0x88CC, 0xCC88},
    .places = 11 << 18,
    .alike = 7,
    .youth = 600000,
    .heavy_rank = 12,
    .dwelling = 1,
    .late_share = 0.4F,
    .budget = 27000,
    .even_danger = 0.2F,
};

/* Most of these cover the three rows that are left free in the run-up to a big merge, and five have
 * seven cells. Larger groups do harm: their weights are met too seldom to be more than noise. */
static const design large = {
    .groups = {0x0000, 0x0077, 0x00EE, 0x00CF, 0x0333, 0x0CCC, 0x0770, 0x0EE0,
               0x7700, 0xEE00, 0x3330, 0x6660, 0xCCC0, 0xF300, 0xFC00, 0x3F00,
               0xCF00, 0x1370, 0xEC80, 0x0F70, 0x0FE0, 0x07F0, 0x0EF0, 0x7330},
    .places = 3 << 25,
    .alike = 2,
    .youth = 1500000,
    .heavy_rank = 10,
    .dwelling = 30,
    .late_share = 1,
    .budget = 40000,
    .even_danger = 0.04F,
};

const design *design_of(shape s) {
    return s == SMALL ? &small : &large;
}
