#include "kit/present/details.h"

#include "kit/present/board.h"
#include "kit/rules/position.h"

#include <string.h>

enum {
    MOST_WITHOUT_COORDINATES = 9, /* cells, which digits can name */
    MOST_CELLS_LISTED = 12,
};

static int cell_count(const parlor_view *view) {
    return view->rows * view->columns;
}

static void find_legal_cells(const parlor_move *moves, size_t count, const parlor_view *view,
                             parlor_details *details) {
    uint8_t is_legal[(INT16_MAX + 1) / 8] = {0};
    for (size_t i = 0; i < count; i++)
        if (moves[i] >= 0)
            is_legal[moves[i] / 8] |= (uint8_t)(1U << moves[i] % 8);
    for (int i = 0; i < cell_count(view); i++) {
        parlor_move move = view->cells[i].move;
        details->legal[i] = move >= 0 && is_legal[move / 8] >> move % 8 & 1;
    }
}

static bool is_named_like_cell(const parlor_game *game, const void *state, const parlor_view *view,
                               int cell) {
    char name[PARLOR_WORD];
    game->name_move(state, view->cells[cell].move, name);
    return cell_parse(name, view->rows, view->columns) == cell;
}

static int first_choosable(const parlor_view *view) {
    int cell = 0;
    while (view->cells[cell].move == PARLOR_NO_MOVE)
        cell++;
    return cell;
}

/* Coordinates must not come and go, so one cell decides them. Any legal one may be a "pass". */
static void find_naming(const parlor_game *game, const void *state, const parlor_view *view,
                        parlor_details *details) {
    bool alike = is_named_like_cell(game, state, view, first_choosable(view));
    details->coordinates = alike && cell_count(view) > MOST_WITHOUT_COORDINATES;
    for (int i = 0; alike && i < cell_count(view); i++)
        alike = !details->legal[i] || is_named_like_cell(game, state, view, i);
    details->has_own_names = !alike;
}

/* One that does not fit is left out, since frontends draw without looking. */
static void find_regions(const parlor_plugin *game, const void *state, const parlor_view *view,
                         parlor_details *details) {
    parlor_region regions[PARLOR_MAX_REGIONS];
    size_t count = regions_of(game, state, regions);
    for (size_t i = 0; i < MIN(count, PARLOR_MAX_REGIONS); i++) {
        regions[i].name[sizeof regions[i].name - 1] = '\0';
        if (region_fits(&regions[i], view) && regions[i].owner < game->game->seats)
            details->regions[details->region_count++] = regions[i];
    }
}

size_t regions_of(const parlor_plugin *game, const void *state,
                  parlor_region regions[PARLOR_MAX_REGIONS]) {
    if (game->abi_minor < 1 || !game->game->regions)
        return 0;
    for (size_t i = 0; i < PARLOR_MAX_REGIONS; i++)
        regions[i] = (parlor_region){.owner = PARLOR_NOBODY};
    return game->game->regions(state, regions);
}

void details_of(const parlor_plugin *game, const void *state, const parlor_view *view,
                parlor_details *details) {
    *details = (parlor_details){.last = -1};
    position_write_extra(game, state, details->extra);
    find_regions(game, state, view, details);
    if (!view_takes_cells(view))
        return;
    parlor_move moves[PARLOR_MAX_MOVES];
    size_t count = game->game->moves(state, moves);
    find_legal_cells(moves, count, view, details);
    find_naming(game->game, state, view, details);
    details->named_count = details->has_own_names ? count : 0;
    for (size_t i = 0; i < MIN(details->named_count, PARLOR_MAX_NAMED); i++)
        game->game->name_move(state, moves[i], details->named[i]);
}

bool region_fits(const parlor_region *region, const parlor_view *view) {
    return region->rows && region->columns && region->top + region->rows <= view->rows &&
           region->left + region->columns <= view->columns;
}

bool region_holds(const parlor_region *region, const parlor_view *view, int cell) {
    int row = cell / view->columns - region->top, column = cell % view->columns - region->left;
    return cell >= 0 && row >= 0 && row < region->rows && column >= 0 && column < region->columns;
}

const parlor_region *region_at(const parlor_view *view, const parlor_details *details, int cell) {
    for (size_t i = 0; i < details->region_count; i++)
        if (region_holds(&details->regions[i], view, cell))
            return &details->regions[i];
    return NULL;
}

const parlor_region *region_to_play(const parlor_view *view, const parlor_details *details) {
    const parlor_region *found = NULL;
    for (int i = 0; i < cell_count(view); i++) {
        if (!details->legal[i])
            continue;
        if (!found)
            found = region_at(view, details, i);
        if (!found || !region_holds(found, view, i))
            return NULL;
    }
    return found;
}

seams seams_of(const parlor_details *details) {
    seams all = {0, 0};
    for (size_t i = 0; i < details->region_count; i++) {
        const parlor_region *r = &details->regions[i];
        all.rows |= 1U << r->top | 1U << (r->top + r->rows);
        all.columns |= 1U << r->left | 1U << (r->left + r->columns);
    }
    return all;
}

static bool is_barred(const parlor_view *view, const parlor_details *details, int cell) {
    return !*view->cells[cell].label && !details->legal[cell];
}

static size_t count_legal(const parlor_view *view, const parlor_details *details) {
    size_t count = 0;
    for (int i = 0; i < cell_count(view); i++)
        count += details->legal[i];
    return count;
}

bool details_restrict(const parlor_view *view, const parlor_details *details) {
    for (int i = 0; i < cell_count(view); i++)
        if (is_barred(view, details, i))
            return count_legal(view, details) > 0;
    return false;
}

uint32_t details_owned_by(const parlor_details *details, int owner) {
    uint32_t owned = 0;
    for (size_t i = 0; i < details->region_count; i++)
        if (details->regions[i].owner == owner && (owner >= 0 || details->regions[i].closed))
            owned |= 1U << i;
    return owned;
}

static void add_separator(buffer *out, size_t told, size_t count, const char *conjunction) {
    if (told && told + 1 == count)
        buffer_print(out, " %s ", conjunction);
    else if (told)
        buffer_add(out, ", ");
}

void details_add_regions(buffer *out, const parlor_details *details, uint32_t which,
                         const char *conjunction) {
    for (size_t i = 0, told = 0; i < details->region_count; i++) {
        if (!(which >> i & 1))
            continue;
        add_separator(out, told++, (size_t)__builtin_popcount(which), conjunction);
        buffer_print(out, "the %s", details->regions[i].name);
    }
}

void details_add_won(buffer *out, const parlor_details *details, int seat, const char *side) {
    uint32_t owned = details_owned_by(details, seat);
    if (!owned)
        return;
    buffer_print(out, "%s has won ", side);
    details_add_regions(out, details, owned, "and");
    buffer_add(out, ".\n");
}

static void add_legal_cells(buffer *out, const parlor_view *view, const parlor_details *details) {
    size_t told = 0, count = count_legal(view, details);
    for (int i = 0; i < cell_count(view); i++) {
        if (!details->legal[i])
            continue;
        char name[PARLOR_WORD];
        cell_name(i, view->columns, name);
        add_separator(out, told++, count, "or");
        buffer_add(out, name);
    }
}

static void add_named_moves(buffer *out, const parlor_details *details) {
    for (size_t i = 0; i < MIN(details->named_count, PARLOR_MAX_NAMED); i++) {
        add_separator(out, i, details->named_count, "or");
        buffer_add(out, details->named[i]);
    }
    if (details->named_count > PARLOR_MAX_NAMED)
        buffer_print(out, " or %zu more", details->named_count - PARLOR_MAX_NAMED);
}

/* Regions tell it all only if each lets the mover have all its empty cells, or none. */
void details_add_where(buffer *out, const parlor_view *view, const parlor_details *details) {
    if (!details_restrict(view, details))
        return;
    uint32_t open = 0, barred = 0, outside = 1U << PARLOR_MAX_REGIONS;
    for (int i = 0; i < cell_count(view); i++) {
        const parlor_region *region = region_at(view, details, i);
        uint32_t bit = region ? 1U << (region - details->regions) : outside;
        open |= details->legal[i] ? bit : 0;
        barred |= is_barred(view, details, i) ? bit : 0;
    }
    bool by_regions = !(open & barred) && !((open | barred) & outside);
    bool by_cells = !by_regions || count_legal(view, details) <= MOST_CELLS_LISTED;
    if (!by_cells && __builtin_popcount(barred) < __builtin_popcount(open)) {
        buffer_add(out, "anywhere but in ");
        details_add_regions(out, details, barred, "or");
    } else if (by_regions) {
        buffer_add(out, "in ");
        details_add_regions(out, details, open, "or");
    }
    if (by_cells && details->has_own_names) {
        buffer_add(out, by_regions ? ": " : "");
        add_named_moves(out, details);
    } else if (by_cells) {
        buffer_add(out, by_regions ? ": " : "on ");
        add_legal_cells(out, view, details);
    }
}
