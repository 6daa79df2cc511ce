#include "notation/parse.h"

#include "notation/code.h"
#include "notation/game_state.h"
#include "notation/prose.h"
#include "notation/tiles.h"

#include "kit/rules/drawing.h"

#include <stdlib.h>
#include <string.h>

static int read_sheet(board *b, sheet *s, numbers meaning, const char *title, parlor_error *error) {
    if (s->field_count == 1) {
        char *word = str_format("%.*s", (int)s->fields[0].length, s->fields[0].text);
        bool is_code = code_is_meant(word);
        int status = is_code ? code_read(b, word, error) : 0;
        free(word);
        if (is_code)
            return status;
    }
    square found = {0};
    if (square_find(&found, s, b->size, error) == 0)
        return tiles_read(b, &found, meaning, error);
    if (*title && s->row_count && s->row_count < s->rows[0].count)
        set_error(error, "%s; '%s' has words in it, so it was not taken for a row", error->message,
                  title);
    return PARLOR_EINVAL;
}

/* Programs wrap a long flat list, and then its lines are no rows. */
static bool unwrap_list(char *text) {
    const char *opening = strchr(text, '[');
    if (!opening || strchr(opening + 1, '[') || opening != text + strspn(text, " \n") ||
        strpbrk(text, "/;"))
        return false;
    for (char *at = text; (at = strchr(at, '\n'));)
        *at = ' ';
    return true;
}

static int read_text(board *b, char *text, numbers meaning, parlor_error *error) {
    char title[TITLE_SHOWN];
    tiles_ungroup(text);
    prose_blank(text, title);
    sheet s = {0};
    sheet_cut(&s, text);
    if (s.row_count > 1 && s.rows[0].count > LARGEST_SIZE + 1 && unwrap_list(text)) {
        s.row_count = s.field_count = 0;
        sheet_cut(&s, text);
    }
    int status = read_sheet(b, &s, meaning, title, error);
    sheet_free(&s);
    return status;
}

static int read_json(board *b, const char *text, numbers meaning, parlor_error *error) {
    buffer rows = {0};
    int status = game_state_add_rows(&rows, text, error);
    char *copy = str_copy(buffer_text(&rows));
    if (status == 0)
        status = read_text(b, copy, meaning, error);
    free(copy);
    buffer_free(&rows);
    return status;
}

int board_parse(board *b, const char *text, parlor_error *error) {
    int given = b->size;
    char *copy = str_copy(text);
    drawing_to_ascii(copy);
    const char *rest = copy;
    numbers meaning = numbers_take_word(&rest);
    int status = game_state_is_meant(rest) ? read_json(b, rest, meaning, error)
                                           : read_text(b, copy + (rest - copy), meaning, error);
    free(copy);
    if (status < 0)
        return status;
    if (given && given != b->size)
        return INVALID(error, "the board is %d by %d, but the size is %d (see --size)", b->size,
                       b->size, given);
    return board_highest_rank(b) ? 0 : INVALID(error, "the board is empty; it needs a tile");
}
