/* Moves are random, but for what even a beginner would see: a game that can be won is won, and
 * nobody is sent to where they would win it. More care than that makes the search weaker. Taking
 * every small board, blocking, and guarding small boards all lost against this in equal time. */
#include "playout.h"

/* Out of 256. */
enum { TAKES_A_BOARD = 100, DENIES_A_FREE_CHOICE = 205 };

static struct {
    uint8_t count;
    uint8_t at[NINE];
} members[ALL_NINE + 1];

__attribute__((constructor)) static void list_members(void) {
    for (unsigned set = 0; set <= ALL_NINE; set++)
        for (int member = 0; member < NINE; member++)
            if (set >> member & 1)
                members[set].at[members[set].count++] = (uint8_t)member;
}

static inline unsigned pick(unsigned set, uint16_t roll) {
    return members[set].at[(unsigned)roll * members[set].count >> 16];
}

/* The members of `set` that are wanted, or all of them if none is. */
static inline unsigned prefer(unsigned set, unsigned wanted) {
    return set & wanted ? set & wanted : set;
}

static inline unsigned all_if(bool condition) {
    return condition ? ALL_NINE : 0;
}

/* `threats` has, for each seat, the small boards that one more mark would win. */
static inline void note_threats(const board *b, unsigned small, unsigned threats[2]) {
    for (unsigned seat = 0; seat < 2; seat++) {
        unsigned bit = board_winning_spots(b, seat, small) != 0;
        threats[seat] = (threats[seat] & ~(1U << small)) | bit << small;
    }
}

int playout(board b, dice *d) {
    unsigned threats[2] = {0, 0};
    for (unsigned small = 0; small < NINE; small++)
        note_threats(&b, small, threats);
    while (!board_is_over(&b)) {
        unsigned own = b.turn, choices = board_choices(&b), closed = b.closed;
        if (choices & threats[own] & lines_of[b.won[own]].completing)
            return (int)own;
        uint64_t roll = split_mix(d->seed, ++d->rolls);
        unsigned greed = all_if((uint8_t)(roll >> 32) < TAKES_A_BOARD);
        unsigned small = pick(prefer(choices, threats[own] & greed), (uint16_t)roll);
        unsigned fatal = threats[!own] & ~closed & lines_of[b.won[!own]].completing;
        unsigned spots = prefer(board_free_spots(&b, small), ~(fatal | (closed & all_if(fatal))));
        spots = prefer(spots, lines_of[b.marks[own][small]].completing & greed);
        spots = prefer(spots, ~(closed & all_if((uint8_t)(roll >> 40) < DENIES_A_FREE_CHOICE)));
        board_play(&b, small, pick(spots, (uint16_t)(roll >> 16)));
        note_threats(&b, small, threats);
    }
    return board_winner(&b);
}
