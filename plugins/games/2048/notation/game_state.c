#include "notation/game_state.h"

#include "board.h"

#include "kit/base/json.h"

#include <string.h>

/* A browser's console shows the stored text between single quotes, and a chat between fences. */
static const char WRAPPING[] = " \t\n'`";

static const char *opening(const char *text) {
    text += strspn(text, " \t\n");
    while (*text == '#' || strncmp(text, "//", 2) == 0 || strncmp(text, "```", 3) == 0) {
        text += strcspn(text, "\n");
        text += strspn(text, " \t\n");
    }
    return text + strspn(text, WRAPPING);
}

/* Also 4.0 and "4". Returns -1 for anything that is not a whole number. */
static int64_t whole_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    uint64_t digits;
    double number = json_is_number(value)                              ? json_number_value(value)
                    : parse_number(json_text_at(object, key), &digits) ? (double)digits
                                                                       : -1;
    return number >= 0 && number < 1e15 && (double)(int64_t)number == number ? (int64_t)number : -1;
}

bool game_state_is_meant(const char *text) {
    const char *brace = opening(text);
    return *brace == '{' && brace[1 + strspn(brace + 1, " \t\n")] == '"';
}

static int add_tile(buffer *rows, const json_t *tile, size_t x, size_t y, parlor_error *error) {
    const json_t *place = json_object_get(tile, "position");
    int64_t value = whole_at(tile, "value");
    if (!json_is_null(tile) && rank_of((uint64_t)value, HIGHEST_GIVEN_RANK) < 1)
        return INVALID(error,
                       "board row %zu: cell %zu must be null or have a \"value\" that is a "
                       "power of two from 2 to 2^30",
                       y + 1, x + 1);
    if (place && (whole_at(place, "x") != (int64_t)x || whole_at(place, "y") != (int64_t)y))
        return INVALID(error,
                       "board row %zu: the \"position\" in cell %zu is not its place; "
                       "\"cells\" lists columns, as cells[x][y]",
                       y + 1, x + 1);
    buffer_print(rows, "%lld ", (long long)MAX(value, 0));
    return 0;
}

static int add_grid(buffer *rows, const json_t *grid, parlor_error *error) {
    const json_t *columns = json_object_get(grid, "cells");
    size_t size = json_array_size(columns);
    if (json_object_get(grid, "size") && whole_at(grid, "size") != (int64_t)size)
        return INVALID(error, "the board's grid.cells has %zu columns, which is not its grid.size",
                       size);
    for (size_t x = 0; x < size; x++)
        if (json_array_size(json_array_get(columns, x)) != size)
            return INVALID(error, "column %zu of the board's grid.cells does not have %zu cells",
                           x + 1, size);
    for (size_t y = 0; y < size; y++) {
        for (size_t x = 0; x < size; x++)
            if (add_tile(rows, json_array_get(json_array_get(columns, x), y), x, y, error) < 0)
                return PARLOR_EINVAL;
        buffer_add(rows, "\n");
    }
    return 0;
}

/* The member named board, or else the only one that is a list. */
static json_t *board_list(json_t *object) {
    json_t *found = NULL, *member;
    const char *name;
    size_t lists = 0;
    json_object_foreach (object, name, member) {
        if (!json_is_array(member))
            continue;
        if (str_equal(name, "board"))
            return member;
        found = member;
        lists++;
    }
    return lists == 1 ? found : NULL;
}

int game_state_add_rows(buffer *rows, const char *text, parlor_error *error) {
    json_error_t cause;
    const char *brace = opening(text);
    const char *end = brace + strlen(brace);
    while (end > brace && strchr(WRAPPING, end[-1]))
        end--;
    json_t *object = json_parse(brace, (size_t)(end - brace), JSON_REJECT_DUPLICATES, &cause);
    if (!object)
        return INVALID(error, "the board is not valid JSON at line %d, column %d: %s", cause.line,
                       cause.column, cause.text);
    json_t *grid = json_object_get(object, "grid");
    json_t *list = board_list(object);
    int status = 0;
    if (json_is_array(json_object_get(grid, "cells")))
        status = add_grid(rows, grid, error);
    else if (list)
        json_add(rows, json_incref(list), 0);
    else
        status = INVALID(error, "the board's JSON has neither grid.cells nor a list named board");
    json_decref(object);
    return status;
}
