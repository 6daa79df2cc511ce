#include "notation/square.h"

#include "kit/base/common.h"

#include <string.h>

static bool is_size(size_t size) {
    return size >= SMALLEST_SIZE && size <= LARGEST_SIZE;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static size_t filled_in(const sheet *s, size_t row) {
    size_t count = 0;
    for (size_t i = 0; i < s->rows[row].count; i++)
        count += sheet_at(s, row, i).length > 0;
    return count;
}

static int digit_in(field f) {
    return f.length == 1 && *f.text >= '0' && *f.text <= '9' ? *f.text - '0' : -1;
}

static void drop_first_row(sheet *s) {
    memmove(s->rows, s->rows + 1, --s->row_count * sizeof *s->rows);
}

/* gnome-2048 writes the rows and columns above and the score below; 2048.cpp, "[score:moves]". */
static void drop_saved_numbers(sheet *s) {
    size_t last = s->row_count - 1;
    if (s->row_count <= SMALLEST_SIZE || s->rows[last].count != 1)
        return;
    field score = sheet_at(s, last, 0);
    if (s->rows[0].count == 2 && digit_in(sheet_at(s, 0, 0)) == (int)s->row_count - 2 &&
        digit_in(sheet_at(s, 0, 1)) == (int)s->rows[1].count) {
        s->row_count--;
        drop_first_row(s);
    } else if (s->rows[0].count > 1 && memchr(score.text, ':', score.length)) {
        s->row_count--;
    }
}

/* Data tools number the columns above the rows, and perhaps the rows on their left. */
static void drop_numbering(sheet *s) {
    size_t size = s->row_count - 1;
    if (!is_size(size) || s->rows[0].count < size)
        return;
    size_t corner = s->rows[0].count - size;
    int from = digit_in(sheet_at(s, 0, corner));
    bool numbered = (from == 0 || from == 1) && filled_in(s, 0) == size, indexed = true;
    for (size_t i = 0; i < size; i++) {
        numbered &= digit_in(sheet_at(s, 0, corner + i)) == from + (int)i;
        indexed &=
            s->rows[i + 1].count == size + 1 && digit_in(sheet_at(s, i + 1, 0)) == from + (int)i;
    }
    if (!numbered || (corner && !indexed))
        return;
    drop_first_row(s);
    for (size_t row = 0; indexed && row < size; row++)
        s->rows[row] = (sheet_row){s->rows[row].first + 1, size};
}

static bool has_value(const sheet *s, size_t row) {
    for (size_t i = 0; i < s->rows[row].count; i++) {
        field f = sheet_at(s, row, i);
        if (f.length > 1 || (f.length && !strchr(".-_", *f.text)))
            return true;
    }
    return false;
}

/* Where the rows that have a value make a square by themselves, the others only set them apart. */
static void drop_spacers(sheet *s) {
    size_t filled = 0;
    for (size_t row = 0; row < s->row_count; row++)
        filled += has_value(s, row);
    for (size_t row = 0; row < s->row_count; row++)
        if (has_value(s, row) && s->rows[row].count != filled)
            return;
    if (!is_size(filled))
        return;
    size_t kept = 0;
    for (size_t row = 0; row < s->row_count; row++)
        if (has_value(s, row))
            s->rows[kept++] = s->rows[row];
    s->row_count = kept;
}

/* One row or one column, which may end with a separator. */
static int read_list(square *found, const sheet *s, parlor_error *error) {
    bool across = s->row_count == 1;
    size_t count = across ? s->rows[0].count : s->row_count;
    if (across && !board_size_for(count) && !sheet_at(s, 0, count - 1).length)
        count--;
    found->size = (size_t)board_size_for(count);
    if (!found->size)
        return INVALID(
            error, "the board is a list of %zu value%s, but it needs 16, or 9, 25, 36, 49 or 64",
            count, plural(count));
    for (size_t i = 0; i < count; i++)
        found->cells[i] = across ? sheet_at(s, 0, i) : sheet_at(s, i, 0);
    return 0;
}

static bool is_list(const sheet *s) {
    for (size_t row = 0; s->row_count > 1 && row < s->row_count; row++)
        if (s->rows[row].count != 1)
            return false;
    return s->row_count == 1 || s->row_count > LARGEST_SIZE;
}

/* Takes blank rows and columns for margins. That holds if every other cell is filled in. */
static bool read_between_margins(square *found, const sheet *s) {
    size_t model = 0, rows = 0, count = 0;
    while (model < s->row_count && !filled_in(s, model))
        model++;
    found->size = model < s->row_count ? filled_in(s, model) : 0;
    if (!is_size(found->size))
        return false;
    for (size_t row = model; row < s->row_count; row++) {
        if (!filled_in(s, row))
            continue;
        if (filled_in(s, row) != found->size || ++rows > found->size)
            return false;
        for (size_t i = 0; i < s->rows[row].count; i++) {
            if (!sheet_at(s, row, i).length)
                continue;
            if (!sheet_at(s, model, i).length)
                return false;
            found->cells[count++] = sheet_at(s, row, i);
        }
    }
    return rows == found->size;
}

/* Takes blanks for empty cells. More of them may follow the board only if its first row and column
 * have a value, since otherwise nothing says on which side the margin is. */
static bool read_with_blanks(square *found, const sheet *s, size_t size) {
    if (!is_size(size) || s->row_count < size)
        return false;
    bool exact = s->row_count == size, anchored = false;
    for (size_t row = 0; row < s->row_count; row++) {
        if (row < size && s->rows[row].count < size)
            return false;
        exact &= s->rows[row].count == size;
        anchored |= sheet_at(s, row, 0).length > 0;
        for (size_t i = 0; i < s->rows[row].count; i++) {
            if (row < size && i < size)
                found->cells[row * size + i] = sheet_at(s, row, i);
            else if (sheet_at(s, row, i).length || s->rows[row].count != s->rows[0].count)
                return false;
        }
    }
    found->size = size;
    return exact || (anchored && filled_in(s, 0) && !s->framed);
}

static bool writes_empty_cells(const square *q) {
    for (size_t i = 0; i < q->size * q->size; i++)
        if (q->cells[i].length == 1 && strchr("0.-_", *q->cells[i].text))
            return true;
    return false;
}

/* The length that most rows have, and among equals the number of rows. */
static size_t usual_length(const sheet *s) {
    size_t votes[LARGEST_SIZE + 2] = {0}, best = MIN(s->row_count, LARGEST_SIZE + 1);
    for (size_t row = 0; row < s->row_count; row++)
        votes[MIN(s->rows[row].count, LARGEST_SIZE + 1)]++;
    for (size_t length = 1; length < COUNT_OF(votes); length++)
        best = votes[length] > votes[best] ? length : best;
    return best > LARGEST_SIZE ? s->rows[0].count : best;
}

static int explain(const sheet *s, size_t size, parlor_error *error) {
    size_t wanted = size ? size : usual_length(s);
    for (size_t row = 0; row < s->row_count; row++) {
        size_t count = s->rows[row].count, blank = 0;
        if (count == wanted)
            continue;
        while (blank < count && sheet_at(s, row, blank).length)
            blank++;
        char note[48] = "";
        if (count > wanted && blank < count)
            PRINT(note, ", counting the blank in cell %zu", blank + 1);
        return INVALID(error, "board row %zu has %zu value%s%s, but %s %zu", row + 1, count,
                       plural(count), note, size ? "the size is" : "other rows have", wanted);
    }
    if (size)
        return INVALID(error, "the board has %zu row%s, but the size is %zu", s->row_count,
                       plural(s->row_count), size);
    return INVALID(
        error,
        "the board has %zu row%s of %zu value%s, but it must be square, from 3 by 3 to 8 by 8",
        s->row_count, plural(s->row_count), wanted, plural(wanted));
}

int square_find(square *found, sheet *s, size_t size, parlor_error *error) {
    if (!s->row_count)
        return INVALID(error, "the board is empty; it needs a tile");
    drop_saved_numbers(s);
    drop_numbering(s);
    drop_spacers(s);
    if (is_list(s))
        return read_list(found, s, error);

    square inner = {0};
    bool has_inner = read_between_margins(&inner, s);
    bool has_whole = read_with_blanks(found, s, size ? size : s->row_count);
    if (has_whole && !size && found->size != s->rows[0].count)
        has_whole = filled_in(s, s->row_count - 1) > 0;
    if (has_inner && has_whole && inner.size != found->size && !size && !s->framed) {
        if (!writes_empty_cells(&inner) && inner.size != USUAL_SIZE)
            return INVALID(
                error,
                "the board may be %zu by %zu with blank cells or %zu by %zu with a margin; "
                "write 0 in its empty cells, or give the size",
                found->size, found->size, inner.size, inner.size);
        has_whole = false;
    }
    if (!has_whole && has_inner)
        *found = inner;
    return has_whole || has_inner ? 0 : explain(s, size, error);
}
