#include "checks/regions_check.h"

#include "kit/base/text.h"
#include "kit/present/details.h"

static bool overlap(const parlor_region *a, const parlor_region *b) {
    return a->top < b->top + b->rows && b->top < a->top + a->rows &&
           a->left < b->left + b->columns && b->left < a->left + a->columns;
}

static bool same_place(const parlor_region *a, const parlor_region *b) {
    return str_equal(a->name, b->name) && a->top == b->top && a->left == b->left &&
           a->rows == b->rows && a->columns == b->columns;
}

static int check_region(const match *m, const parlor_view *view, const parlor_region *all,
                        size_t index, parlor_error *error) {
    const parlor_region *r = &all[index];
    if (!*r->name || !text_is_printable(r->name, sizeof r->name))
        return FAIL(error, "region %zu needs a name of printable ASCII", index);
    if (!region_fits(r, view))
        return FAIL(error, "the %s must have cells, and lie on the board", r->name);
    if (r->owner < PARLOR_NOBODY || r->owner >= match_game(m)->seats)
        return FAIL(error, "the owner of the %s is not a seat", r->name);
    for (size_t i = 0; i < index; i++) {
        if (overlap(r, &all[i]))
            return FAIL(error, "the %s overlaps the %s", r->name, all[i].name);
        if (str_equal(r->name, all[i].name))
            return FAIL(error, "two regions are named '%s'", r->name);
    }
    return 0;
}

int regions_check(const match *m, const parlor_view *view, const parlor_details *first,
                  parlor_error *error) {
    parlor_region regions[PARLOR_MAX_REGIONS];
    size_t count = regions_of(m->setup.game, &m->state, regions);
    if (count > PARLOR_MAX_REGIONS)
        return FAIL(error, "a game has at most %d regions", PARLOR_MAX_REGIONS);
    for (size_t i = 0; i < count; i++)
        if (check_region(m, view, regions, i, error) < 0)
            return PARLOR_EFAIL;
    for (size_t i = 0; i < MAX(count, first->region_count); i++)
        if (count != first->region_count || !same_place(&regions[i], &first->regions[i]))
            return FAIL(error, "the regions must keep their order, names and places");
    parlor_details details;
    match_details(m, view, &details);
    for (int cell = 0; cell < view->rows * view->columns; cell++) {
        const parlor_region *r = region_at(view, &details, cell);
        if (r && r->closed && details.legal[cell])
            return FAIL(error, "the %s is closed, but the `move` of its cell %d is legal", r->name,
                        cell);
    }
    return 0;
}
