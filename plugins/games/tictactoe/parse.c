#include "parse.h"

#include "kit/base/text.h"
#include "kit/present/drawing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char SEPARATORS[] = "|,;\t";
static const char PADDING[] = " \"'[";

/* The counts go on where the arrays end. */
typedef struct cells {
    char marks[CELLS];
    size_t count;
    size_t row_lengths[SIDE];
    size_t rows;
} cells;

static void add_cell(cells *all, char mark) {
    if (all->count < CELLS)
        all->marks[all->count] = (char)tolower((unsigned char)mark);
    all->count++;
}

/* Three dashes alone are three empty cells. */
static bool is_rule(const char *row) {
    return !row[strspn(row, "-+=|: ")] &&
           (strpbrk(row, "+=") || strstr(row, "----") || (strchr(row, '|') && strstr(row, "--")));
}

/* "| X |   | O |" has a frame, and " | O | " has two empty cells. */
static char *without_frame(char *row) {
    size_t bars = 0;
    for (const char *at = row; (at = strchr(at, '|')); at++)
        bars++;
    if (bars <= SIDE || row[strspn(row, " ")] != '|')
        return row;
    char *last = strrchr(row, '|');
    if (!last[1 + strspn(last + 1, " ")])
        *last = '\0';
    return strchr(row, '|') + 1;
}

/* In bytes of UTF-8. */
static int character_length(const char *text) {
    int length = 1;
    while (length < 4 && ((unsigned char)text[length] & 0xC0) == 0x80)
        length++;
    return length;
}

static int add_row(cells *all, const char *row, parlor_error *error) {
    size_t before = all->count;
    bool separated = strpbrk(row, SEPARATORS) != NULL;
    bool filled = false;
    for (; *row; row++) {
        if (strchr(SEPARATORS, *row)) {
            if (!filled)
                add_cell(all, '.');
            filled = false;
        } else if (strchr("xXoO0.-_", *row)) {
            add_cell(all, *row);
            filled = true;
        } else if (!strchr(PADDING, *row)) {
            return INVALID(error,
                           "board row %zu: '%.*s' in cell %zu is not X, O or . for an empty cell",
                           all->rows + 1, character_length(row), row, all->count - before + 1);
        }
    }
    if (separated && !filled)
        add_cell(all, '.');
    if (all->rows < SIDE)
        all->row_lengths[all->rows] = all->count - before;
    all->rows += all->count > before;
    return 0;
}

static int check_shape(const cells *all, parlor_error *error) {
    if (all->rows <= 1)
        return all->count == CELLS
                   ? 0
                   : INVALID(error,
                             "the board has %zu cell%s, but it needs 9; write . for an empty one",
                             all->count, all->count == 1 ? "" : "s");
    for (size_t row = 0; row < MIN(all->rows, SIDE); row++)
        if (all->row_lengths[row] != SIDE)
            return INVALID(error,
                           "board row %zu has %zu cell%s, but it needs 3; write . for an empty one",
                           row + 1, all->row_lengths[row], all->row_lengths[row] == 1 ? "" : "s");
    return all->rows == SIDE ? 0
                             : INVALID(error, "the board has %zu rows, but it needs 3", all->rows);
}

static int add_line(cells *all, char *line, parlor_error *error) {
    line[strcspn(line, "#")] = '\0';
    int status = 0;
    while (status == 0 && line) {
        bool bracketed = line[strcspn(line, "/]")] == ']';
        char *row = strsep(&line, "/]");
        if (bracketed && line)
            line += strspn(line, ", ");
        if (!is_rule(row))
            status = add_row(all, without_frame(row), error);
    }
    return status;
}

int marks_parse(uint16_t marks[2], const char *text, parlor_error *error) {
    char *copy = str_copy(text);
    drawing_to_ascii(copy);
    cells all = {0};
    int status = 0;
    for (char *rest = copy; status == 0 && rest;)
        status = add_line(&all, strsep(&rest, "\n"), error);
    free(copy);
    if (status < 0 || check_shape(&all, error) < 0)
        return PARLOR_EINVAL;
    for (int i = 0; i < CELLS; i++)
        if (all.marks[i] == 'x' || all.marks[i] == 'o')
            marks[all.marks[i] == 'o'] |= (uint16_t)(1U << i);
    return 0;
}
