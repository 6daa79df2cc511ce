#include "notation/tiles.h"

#include "kit/base/json.h"
#include "kit/base/text.h"

#include <ctype.h>
#include <string.h>

static const char NUMERALS[] = "0123456789";

numbers numbers_take_word(const char **text) {
    const char *at = *text + strspn(*text, " \n");
    char word[16];
    size_t length = strcspn(at, ": \n");
    PRINT(word, "%.*s", (int)MIN(length, sizeof word), at);
    bool exponents = choice_has("exponents", word);
    if (!exponents && !(choice_has("tiles", word) && at[length] == ':'))
        return NUMBERS_UNSAID;
    *text = at + length + (at[length] == ':');
    return exponents ? NUMBERS_EXPONENTS : NUMBERS_TILES;
}

/* The length of the tile with grouped digits that begins at `text`, or 0. */
static size_t grouped_tile(const char *text) {
    size_t length = strspn(text, NUMERALS);
    char mark = text[length];
    if (!length || length > 3 || !mark || !strchr(",. '", mark))
        return 0;
    uint64_t value = 0;
    for (size_t i = 0; value <= (uint64_t)1 << HIGHEST_GIVEN_RANK; i++) {
        if (i < length) {
            value = value * 10 + (uint64_t)(text[i] - '0');
        } else if (length > 3 && rank_of(value, HIGHEST_GIVEN_RANK) > 0) {
            return text[length] == 'e' || text[length] == 'E' ? 0 : length;
        } else if (value && text[i] == mark && strspn(text + i + 1, NUMERALS) == 3) {
            length += 4;
        } else {
            break;
        }
    }
    return 0;
}

void tiles_ungroup(char *text) {
    char *to = text;
    while (*text) {
        size_t grouped = grouped_tile(text);
        size_t length = grouped ? grouped : MAX(strspn(text, NUMERALS), 1);
        for (; length; length--, text++)
            if (!grouped || isdigit((unsigned char)*text))
                *to++ = *text;
    }
    *to = '\0';
}

/* Takes "2.", "2.0" and "2.0e+00" as data tools write them, and 2048.cpp's "2:0". */
static bool read_number(field f, uint64_t *value) {
    char word[48];
    if (f.length >= sizeof word)
        return false;
    PRINT(word, "%.*s", (int)f.length, f.text);
    *value = 0;
    if (!*word || choice_has(".|-|_|null|none", word))
        return true;
    if (str_ends_with(word, ":0") || str_ends_with(word, ":1") || str_ends_with(word, "."))
        *strrchr(word, str_ends_with(word, ".") ? '.' : ':') = '\0';
    if (parse_number(word, value))
        return true;
    json_t *real = json_loads(word, JSON_DECODE_ANY, NULL);
    double number = json_is_real(real) && *word != '-' ? json_real_value(real) : -1;
    json_decref(real);
    *value = number >= 0 && number < 1e15 ? (uint64_t)number : 0;
    return (double)*value == number;
}

static int refuse(const square *q, size_t cell, const char *reason, parlor_error *error) {
    char word[41];
    PRINT(word, "%.*s", (int)MIN(q->cells[cell].length, sizeof word), q->cells[cell].text);
    return INVALID(error, "board row %zu: '%s' in cell %zu %s", cell / q->size + 1, word,
                   cell % q->size + 1, reason);
}

int tiles_read(board *b, const square *from, numbers meaning, parlor_error *error) {
    static const char NO_TILE[] = "is not 0 or a power of two from 2 to 2^30";
    static const char NO_EXPONENT[] = "is not an exponent from 0 to 30";
    size_t count = from->size * from->size, no_tile = count, no_exponent = count;
    /* Play makes no higher tile than this, so a higher number is more likely a slip. */
    uint64_t highest =
        meaning == NUMBERS_EXPONENTS ? HIGHEST_GIVEN_RANK : MIN(count + 1, HIGHEST_GIVEN_RANK);
    uint64_t values[COUNT_OF(from->cells)];
    for (size_t i = 0; i < count; i++) {
        if (!read_number(from->cells[i], &values[i]))
            return refuse(from, i, meaning == NUMBERS_EXPONENTS ? NO_EXPONENT : NO_TILE, error);
        if (rank_of(values[i], HIGHEST_GIVEN_RANK) < 0)
            no_tile = MIN(no_tile, i);
        if (values[i] > highest)
            no_exponent = MIN(no_exponent, i);
    }
    if (meaning == NUMBERS_UNSAID && no_tile < count && no_exponent == count)
        meaning = NUMBERS_EXPONENTS;
    if (meaning == NUMBERS_EXPONENTS && no_exponent < count)
        return refuse(from, no_exponent, NO_EXPONENT, error);
    if (meaning != NUMBERS_EXPONENTS && no_tile < count)
        return refuse(from, no_tile, NO_TILE, error);
    b->size = (uint8_t)from->size;
    for (size_t i = 0; i < count; i++)
        b->ranks[i] =
            (uint8_t)(meaning == NUMBERS_EXPONENTS ? (int)values[i]
                                                   : rank_of(values[i], HIGHEST_GIVEN_RANK));
    return 0;
}
