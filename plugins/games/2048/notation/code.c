#include "notation/code.h"

#include "kit/base/common.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char DIGITS[HIGHEST_USUAL_RANK + 2] = "0123456789abcdefgh";

/* Twice what a board of the highest given tiles adds up to, so play cannot outgrow a label. */
static const uint64_t LARGEST_SUM = (uint64_t)1 << 37;

void code_write(const board *b, char code[PARLOR_CODE]) {
    for (int i = 0; i < b->size * b->size; i++) {
        int rank = b->ranks[i];
        if (rank <= HIGHEST_USUAL_RANK) {
            *code++ = DIGITS[rank];
        } else {
            *code++ = 'z';
            *code++ = DIGITS[rank / 10 % 10];
            *code++ = DIGITS[rank % 10];
        }
    }
    *code = '\0';
}

static size_t prefix_of(const char *word) {
    return strncasecmp(word, "0x", 2) == 0 ? 2 : 0;
}

bool code_is_meant(const char *word) {
    size_t length = 0;
    while (isalnum((unsigned char)word[length]))
        length++;
    return !word[length] && (prefix_of(word) || length >= (size_t)SMALLEST_SIZE * SMALLEST_SIZE);
}

bool code_is_sound(const char *word) {
    parlor_error unused;
    return code_read(&(board){0}, word, &unused) == 0;
}

/* Moves past one cell's digits. Returns its rank, or -1. */
static int next_rank(const char **word) {
    const char *at = (*word)++;
    int first = tolower((unsigned char)*at);
    if (first == 'z' && isdigit((unsigned char)at[1]) && isdigit((unsigned char)at[2])) {
        *word += 2;
        return (at[1] - '0') * 10 + at[2] - '0';
    }
    const char *digit = strchr(DIGITS, first);
    return digit ? (int)(digit - DIGITS) : -1;
}

int code_read(board *b, const char *word, parlor_error *error) {
    size_t count = 0;
    uint64_t sum = 0;
    for (const char *at = word + prefix_of(word); *at; count++) {
        int rank = next_rank(&at);
        if (rank < 0)
            return INVALID(
                error,
                "the board's code has '%c' for cell %zu, but its digits are 0 to 9 and a to h",
                at[-1], count + 1);
        sum += rank ? (uint64_t)1 << MIN(rank, HIGHEST_LOADED_RANK) : 0;
        if (sum > LARGEST_SUM)
            return INVALID(error,
                           "the tiles of the board's code add up to more than 2^37 at cell %zu",
                           count + 1);
        if (count < sizeof b->ranks)
            b->ranks[count] = (uint8_t)rank;
    }
    b->size = (uint8_t)board_size_for(count);
    return b->size ? 0
                   : INVALID(error,
                             "the board's code has %zu digit%s, but it needs one for each cell, "
                             "leading zeros too: 16, or 9, 25, 36, 49 or 64",
                             count, count == 1 ? "" : "s");
}
