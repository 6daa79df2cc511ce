#include "kit/rules/marks.h"

#include "kit/base/common.h"
#include "kit/rules/drawing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *const NAMES[] = {"X", "O"};
static const char SEPARATORS[] = "|,;\t";
static const char MARKS[] = "xXoO0.-_";
static const char PADDING[] = " \"'[";

/* The counts go on where the arrays end. */
typedef struct cells {
    size_t side;
    char marks[PARLOR_MAX_CELLS];
    size_t count;
    size_t row_lengths[PARLOR_MAX_SIDE];
    size_t rows;
} cells;

static void add_cell(cells *all, char mark) {
    if (all->count < PARLOR_MAX_CELLS)
        all->marks[all->count] = (char)(strchr("xXoO", mark) ? tolower(mark) : '.');
    all->count++;
}

/* As many dashes as a row has cells are empty cells. */
static bool is_rule(const char *row, size_t side) {
    return !row[strspn(row, "-+=|: ")] &&
           (strpbrk(row, "+=") || strspn(row + strcspn(row, "-"), "-") > side ||
            (strchr(row, '|') && strstr(row, "--")));
}

static size_t count_any(const char *text, const char *characters) {
    size_t count = 0;
    for (; (text = strpbrk(text, characters)); text++)
        count++;
    return count;
}

/* "| X |   | O |" has a frame, and so has "|X.O|"; but " | O | " has two empty cells. */
static char *without_frame(char *row, size_t side) {
    if (row[strspn(row, " ")] != '|' ||
        (count_any(row, "|") <= side && count_any(row, MARKS) != side))
        return row;
    char *first = strchr(row, '|'), *last = strrchr(row, '|');
    if (last != first && !last[1 + strspn(last + 1, " ")])
        *last = '\0';
    return first + 1;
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
        } else if (strchr(MARKS, *row)) {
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
    if (all->rows < PARLOR_MAX_SIDE)
        all->row_lengths[all->rows] = all->count - before;
    all->rows += all->count > before;
    return 0;
}

static int check_shape(const cells *all, parlor_error *error) {
    size_t side = all->side;
    if (all->rows <= 1)
        return all->count == side * side
                   ? 0
                   : INVALID(error,
                             "the board has %zu cell%s, but it needs %zu; write . for an empty one",
                             all->count, all->count == 1 ? "" : "s", side * side);
    for (size_t row = 0; row < MIN(all->rows, side); row++)
        if (all->row_lengths[row] != side)
            return INVALID(
                error, "board row %zu has %zu cell%s, but it needs %zu; write . for an empty one",
                row + 1, all->row_lengths[row], all->row_lengths[row] == 1 ? "" : "s", side);
    return all->rows == side
               ? 0
               : INVALID(error, "the board has %zu rows, but it needs %zu", all->rows, side);
}

/* A drawing may have the columns' letters above it, and each row's number before the row. */
static char *without_coordinates(char *row, const cells *all) {
    char *at = row + strspn(row, " ");
    char *end;
    if (*at != '0' && isdigit((unsigned char)*at) && strtoul(at, &end, 10) == all->rows + 1 &&
        *end == ' ')
        return end;
    size_t letters = 0;
    for (; *at == (char)('a' + letters); at += 1 + strspn(at + 1, " "))
        letters++;
    return !all->rows && letters == all->side && !*at ? at : row;
}

static int add_line(cells *all, char *line, parlor_error *error) {
    line[strcspn(line, "#")] = '\0';
    int status = 0;
    while (status == 0 && line) {
        bool bracketed = line[strcspn(line, "/]")] == ']';
        char *row = strsep(&line, "/]");
        if (bracketed && line)
            line += strspn(line, ", ");
        if (!is_rule(row, all->side))
            status = add_row(all, without_frame(without_coordinates(row, all), all->side), error);
    }
    return status;
}

int marks_parse(char marks[PARLOR_MAX_CELLS], size_t side, const char *text, parlor_error *error) {
    char *copy = str_copy(text);
    drawing_to_ascii(copy);
    cells all = {.side = side};
    int status = 0;
    for (char *rest = copy; status == 0 && rest;)
        status = add_line(&all, strsep(&rest, "\n"), error);
    free(copy);
    if (status < 0 || check_shape(&all, error) < 0)
        return PARLOR_EINVAL;
    memcpy(marks, all.marks, sizeof all.marks);
    return 0;
}

int marks_read(char marks[PARLOR_MAX_CELLS], const parlor_view *board, parlor_error *error) {
    for (int cell = 0; cell < board->rows * board->columns; cell++) {
        const char *label = board->cells[cell].label;
        if (*label && !str_equal(label, "X") && !str_equal(label, "O"))
            return INVALID(error, "board row %d: '%s' is not X or O", cell / board->columns + 1,
                           label);
        marks[cell] = (char)(*label ? tolower(*label) : '.');
    }
    return 0;
}

void marks_put(parlor_cell *cell, int seat) {
    cell->style = PARLOR_PIECE;
    cell->shade = (uint8_t)seat;
    memcpy(cell->label, NAMES[seat], sizeof "X");
}

size_t marks_pieces(parlor_cell pieces[PARLOR_MAX_PIECES]) {
    marks_put(&pieces[0], 0);
    marks_put(&pieces[1], 1);
    return 2;
}

void marks_describe(parlor_view *view, parlor_standing now) {
    if (now.status == PARLOR_PLAYING) {
        PRINT(view->status, "%s's turn", NAMES[now.turn]);
    } else if (now.status == PARLOR_DRAW) {
        PRINT(view->status, "Draw");
        PRINT(view->banner, "It's a tie");
    } else {
        PRINT(view->status, "%s wins", NAMES[now.winner]);
        PRINT(view->banner, "%s wins!", NAMES[now.winner]);
        view->mood = PARLOR_GOOD;
    }
}

int marks_check_turns(const int counts[2], const bool has_won[2], parlor_error *error) {
    int lead = counts[0] - counts[1];
    if (lead < 0 || lead > 1)
        return INVALID(error,
                       "no game leads to this board: it has %d X and %d O, but X begins and they "
                       "take turns",
                       counts[0], counts[1]);
    if (has_won[lead])
        return INVALID(error, "no game leads to this board: %s has moved after %s had won",
                       NAMES[1 - lead], NAMES[lead]);
    return 0;
}
