#include "bitboard.h"

static uint16_t mirrored(unsigned row) {
    return (uint16_t)(reversed(row) >> 48);
}

static uint16_t slid_left(unsigned row, uint32_t *points) {
    unsigned result = 0;
    unsigned mergeable = 0;
    int shift = -4;
    *points = 0;
    for (; row; row >>= 4) {
        unsigned rank = row & 15;
        if (rank && rank == mergeable && rank < HIGHEST_RANK) {
            result += 1U << shift;
            *points += 2U << rank;
            mergeable = 0;
        } else if (rank) {
            result |= rank << (shift += 4);
            mergeable = rank;
        }
    }
    return (uint16_t)result;
}

void slide_table_fill(slide_table *table) {
    for (unsigned row = 0; row <= UINT16_MAX; row++) {
        row_slides *entry = &table->rows[row];
        entry->left = slid_left(row, &entry->points);
        table->rows[mirrored(row)].right = mirrored(entry->left);
    }
}
