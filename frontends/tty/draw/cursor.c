#include "draw/cursor.h"

#include "kit/base/common.h"
#include "kit/present/details.h"

#include <limits.h>

static parlor_region whole(const parlor_view *view) {
    return (parlor_region){.rows = (uint8_t)view->rows, .columns = (uint8_t)view->columns};
}

static int middle_of(const parlor_view *view, parlor_region r) {
    return (r.top + r.rows / 2) * view->columns + r.left + r.columns / 2;
}

int cursor_within(const parlor_view *view, int cursor) {
    bool inside = cursor >= 0 && cursor < view->rows * view->columns;
    return inside ? cursor : middle_of(view, whole(view));
}

int cursor_settle(const parlor_view *view, const parlor_details *details, int cursor) {
    if (!details_restrict(view, details))
        return cursor;
    const parlor_region *region = region_to_play(view, details);
    int from = region ? middle_of(view, *region) : cursor_within(view, cursor);
    int least = INT_MAX;
    for (int cell = 0; cell < view->rows * view->columns; cell++) {
        int down = cell / view->columns - from / view->columns;
        int across = cell % view->columns - from % view->columns;
        if (details->legal[cell] && down * down + across * across < least) {
            least = down * down + across * across;
            cursor = cell;
        }
    }
    return cursor;
}

int cursor_step(const parlor_view *view, const parlor_details *details, int cursor, int rows,
                int columns) {
    const parlor_region *region = region_to_play(view, details);
    parlor_region r = region ? *region : whole(view);
    cursor = cursor_within(view, cursor);
    int row = CLAMP(cursor / view->columns + rows, r.top, r.top + r.rows - 1);
    return row * view->columns +
           CLAMP(cursor % view->columns + columns, r.left, r.left + r.columns - 1);
}

static bool brings_new_move(const parlor_view *view, int cell) {
    for (int earlier = 0; earlier < cell; earlier++)
        if (view->cells[earlier].move == view->cells[cell].move)
            return false;
    return view->cells[cell].move != PARLOR_NO_MOVE;
}

int cursor_numbered(const parlor_view *view, const parlor_details *details, int cursor,
                    int number) {
    const parlor_region *region = region_at(view, details, cursor_within(view, cursor));
    if (!region && details->coordinates)
        return NO_CELL;
    for (int cell = 0; cell < view->rows * view->columns; cell++)
        if ((!region || region_holds(region, view, cell)) && brings_new_move(view, cell) &&
            --number == 0)
            return cell;
    return NO_CELL;
}
