#include "draw/cursor.h"

#include "kit/base/common.h"

int cursor_within(const parlor_view *view, int cursor) {
    bool inside = cursor >= 0 && cursor < view->rows * view->columns;
    return inside ? cursor : view->rows / 2 * view->columns + view->columns / 2;
}

int cursor_step(const parlor_view *view, int cursor, int rows, int columns) {
    cursor = cursor_within(view, cursor);
    int row = CLAMP(cursor / view->columns + rows, 0, view->rows - 1);
    return row * view->columns + CLAMP(cursor % view->columns + columns, 0, view->columns - 1);
}

static bool brings_new_move(const parlor_view *view, int cell) {
    for (int earlier = 0; earlier < cell; earlier++)
        if (view->cells[earlier].move == view->cells[cell].move)
            return false;
    return view->cells[cell].move != PARLOR_NO_MOVE;
}

int cursor_numbered(const parlor_view *view, int number) {
    for (int cell = 0; cell < view->rows * view->columns; cell++)
        if (brings_new_move(view, cell) && --number == 0)
            return cell;
    return NO_CELL;
}
