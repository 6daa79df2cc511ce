/* Reads --board: rows between slashes, in brackets or on lines of their own. */
#include "board.h"

#include "kit/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { HIGHEST_GIVEN_RANK = 30 };

static const char ROW_ENDS[] = "/]\n";
static const char GAPS[] = ",; \t|[\"'";

int rank_parse(const char *text, int highest) {
    uint64_t value;
    if (!parse_number(text, &value) || value == 1 || (value & (value - 1)) ||
        value > (uint64_t)1 << highest)
        return -1;
    return value ? __builtin_ctzll(value) : 0;
}

static bool has_letters(const char *word) {
    for (; *word; word++)
        if (isalpha((unsigned char)*word) || (*word & 0x80))
            return true;
    return false;
}

/* The length of a spreadsheet's "#REF!", "#NAME?" or "#N/A" at the start of `text`, or 0. */
static size_t failed_cell(const char *text) {
    if (*text != '#')
        return 0;
    if (strncmp(text, "#N/A", 4) == 0)
        return 4;
    size_t end = 1 + strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return end > 1 && (text[end] == '!' || text[end] == '?') ? end + 1 : 0;
}

/* Like strcspn, but a failed cell is neither a comment nor the end of a row. */
static size_t span_before(const char *text, const char *stops) {
    size_t at = 0;
    while (failed_cell(text + at) || !strchr(stops, text[at]))
        at += MAX(failed_cell(text + at), 1);
    return at;
}

/* A title has a word in it. A row with a slip in it is told apart by being mostly numbers. */
static bool is_title(const char *text, int size) {
    char *copy = str_copy(text);
    int numbers = 0;
    int words = 0;
    char *rest = copy;
    for (char *word; (word = strtok_r(rest, GAPS, &rest));) {
        words += has_letters(word);
        numbers += failed_cell(word) || rank_parse(word, HIGHEST_GIVEN_RANK) >= 0;
    }
    free(copy);
    return words > 0 && numbers < size - 1;
}

/* Blanks comments, and any titles above the first row of a board that has several lines. */
static void drop_prose(char *text, int size) {
    bool above = strchr(text, '\n') != NULL;
    for (char *start = text; *start;) {
        size_t length = strcspn(start, "\n");
        char ending = start[length];
        start[length] = '\0';
        char *comment = strstr(start, "//") == start ? start : start + span_before(start, "#");
        memset(comment, ' ', strlen(comment));
        if (above && is_title(start, size))
            memset(start, ' ', length);
        above &= !strpbrk(start, "0123456789");
        if (!strpbrk(start, "0123456789") && !has_letters(start) && ending)
            memset(start, ' ', length); /* a rule under a title */
        start[length] = ending;
        start += length + (ending != '\0');
    }
}

/* Returns how many values the row has, or PARLOR_EINVAL. */
static int parse_row(board *b, int row, char *text, bool from_file, parlor_error *error) {
    int count = 0;
    for (char *word; (word = strtok_r(text, GAPS, &text)); count++) {
        if (from_file && str_ends_with(word, ".0")) /* as data tools write whole numbers */
            word[strlen(word) - 2] = '\0';
        int rank = rank_parse(word, HIGHEST_GIVEN_RANK);
        if (rank < 0)
            return INVALID(error, "board row %d: '%.40s' is not 0 or a power of two from 2 to 2^30",
                           row + 1, word);
        if (row < b->size && count < b->size)
            b->ranks[row * b->size + count] = (uint8_t)rank;
    }
    return count;
}

static int parse_rows(board *b, char *text, parlor_error *error) {
    int rows = 0;
    bool from_file = strchr(text, '\n') != NULL;
    while (*text) {
        char *row = text;
        text += span_before(text, ROW_ENDS);
        if (*text)
            *text++ = '\0';
        int count = parse_row(b, rows, row, from_file, error);
        if (count < 0)
            return count;
        if (count && count != b->size)
            return INVALID(error, "board row %d has %d value%s, but the size is %d (see --size)",
                           rows + 1, count, count == 1 ? "" : "s", b->size);
        rows += count > 0;
    }
    if (rows != b->size)
        return INVALID(error, "the board has %d row%s, but the size is %d (see --size)", rows,
                       rows == 1 ? "" : "s", b->size);
    return board_highest_rank(b) ? 0 : INVALID(error, "the board is empty; it needs a tile");
}

int board_parse(board *b, const char *text, parlor_error *error) {
    char *copy = str_copy(text);
    drop_prose(copy, b->size);
    int status = parse_rows(b, copy, error);
    free(copy);
    return status;
}
