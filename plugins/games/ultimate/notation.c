#include "notation.h"

#include "kit/base/text.h"
#include "kit/rules/drawing.h"
#include "kit/rules/marks.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* In the order of the boards; the last is ANY_BOARD. */
static const char WORDS[] =
    "top-left|top|top-right|left|centre|right|bottom-left|bottom|bottom-right|any";

void notation_write_extra(const void *state, char extra[PARLOR_EXTRA]) {
    const board *b = state;
    const char *words = WORDS;
    *extra = '\0';
    for (int small = 0; b->sent != ANY_BOARD && small <= b->sent; small++)
        choice_next(&words, extra, PARLOR_EXTRA);
}

int notation_read_extra(void *state, const char *extra, parlor_error *error) {
    const char *wanted = !*extra ? "any" : str_equal(extra, "center") ? "centre" : extra;
    const char *words = WORDS;
    char word[PARLOR_WORD];
    for (unsigned small = 0; choice_next(&words, word, sizeof word); small++)
        if (str_equal(word, wanted)) {
            board_send(state, small);
            return 0;
        }
    set_error(error, "'%.40s' is no board to be sent to", extra);
    choice_offer(error, WORDS, extra);
    return PARLOR_EINVAL;
}

/* A code has the marks in reading order, with a number for each run of empty cells. */
void notation_code(const parlor_view *view, const parlor_standing *standing, const char *extra,
                   char code[PARLOR_CODE]) {
    buffer text = {0};
    for (int cell = 0, run = 0; cell <= CELLS; cell++) {
        const char *label = cell < CELLS ? view->cells[cell].label : "";
        if (cell < CELLS && !*label) {
            run++;
            continue;
        }
        if (run)
            buffer_print(&text, "%d", run);
        buffer_add(&text, label);
        run = 0;
    }
    print_into(code, PARLOR_CODE, "%s%s%s", buffer_text(&text), *extra ? ":" : "", extra);
    text_lower(code);
    buffer_free(&text);
}

static bool is_code(const char *text) {
    return !text[strspn(text, "xo0123456789")] && strpbrk(text, "123456789");
}

static int parse_code(char marks[PARLOR_MAX_CELLS], const char *code, parlor_error *error) {
    size_t count = 0;
    memset(marks, '.', CELLS);
    while (*code && count <= CELLS) {
        char *end;
        unsigned long run = strtoul(code, &end, 10);
        if (end == code)
            marks[count++] = *end++;
        count += MIN(run, CELLS + 1);
        code = end;
    }
    if (count > CELLS)
        return INVALID(error, "the code has more than %d cells", CELLS);
    return count == CELLS ? 0
                          : INVALID(error, "the code has %zu cells, but it needs %d", count, CELLS);
}

/* Cuts off the last row, or what follows a colon, if it begins like a word. */
static char *cut_word(char *text) {
    char *word = text + strlen(text);
    while (word > text && !strchr("\n/:", word[-1]))
        word--;
    char *first = word + strspn(word, " \t");
    if (word == text || !isalpha((unsigned char)*first) || strchr("xo", *first))
        return text + strlen(text);
    word[-1] = '\0';
    for (char *space = first; (space = strchr(space, ' '));)
        *space = '-';
    return first;
}

static int parse(board *b, char *text, parlor_error *error) {
    char marks[PARLOR_MAX_CELLS];
    const char *word = cut_word(text);
    const char *grid = text + strspn(text, " \t\n");
    if ((is_code(grid) ? parse_code(marks, grid, error) : marks_parse(marks, NINE, text, error)) <
            0 ||
        board_from_marks(b, marks, error) < 0)
        return PARLOR_EINVAL;
    return notation_read_extra(b, word, error);
}

int notation_parse(board *b, const char *text, parlor_error *error) {
    char *copy = str_copy(text);
    drawing_to_ascii(copy);
    text_lower(copy);
    for (size_t end = strlen(copy); end && strchr(" \n:", copy[end - 1]);)
        copy[--end] = '\0';
    int status = parse(b, copy, error);
    free(copy);
    return status;
}
