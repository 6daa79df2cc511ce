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
    .late_share = 0.4F,
    .budget = 27000,
    .even_danger = 0.2F,
};

/* Groups of up to ten cells see all that is left free in the run-up to a big merge. */
static const design large = {
    .groups = {0x0000, 0xFF00, 0x0FF0, 0xEEE0, 0x0077, 0x00EE, 0x0770, 0x0EE0,
               0x7700, 0xEE00, 0x0333, 0x0666, 0xFFC0, 0x3330, 0x6660, 0xCCC0,
               0x7770, 0xCFF0, 0xF300, 0xFC00, 0xFEC0, 0x00FF, 0x88CC, 0xCC88},
    .places = 1 << 27,
    .alike = 3,
    .youth = 3000000,
    .late_share = 1,
    .budget = 100000,
    .even_danger = 0.04F,
};

const design *design_of(shape s) {
    return s == SMALL ? &small : &large;
}
