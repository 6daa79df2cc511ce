#include "checks/details_check.h"

#include "kit/base/text.h"
#include "kit/present/details.h"

#include <math.h>
#include <string.h>

enum { LONGEST_ABOUT = 60, LEAST_EFFORT = 1 };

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

int opponents_check_offer(computers *players, const parlor_plugin *game, parlor_error *error) {
    for (const parlor_opponent *own = opponents_of(game); own->name; own++) {
        if (opponent_named(game, own->name) != own)
            return FAIL(error, "two opponents are named %s", own->name);
        if (!*own->about || !text_is_printable(own->about, LONGEST_ABOUT + 1))
            return FAIL(error, "the phrase about %s must be 1 to %d characters of printable ASCII",
                        own->name, LONGEST_ABOUT);
        if (!computers_find(players, own->name, game, error))
            return FAIL(error, "the opponent %s: %s", own->name, error->message);
    }
    /* A 1.0 game's coach may be a plugin that is not installed here. */
    if (opponents_of(game)->name && !computers_find(players, coach_of(game), game, error))
        return FAIL(error, "the coach: %s", error->message);
    return 0;
}

static int check_ranking(const match *m, const parlor_ranking *r, parlor_error *error) {
    parlor_move legal[PARLOR_MAX_MOVES];
    size_t count = match_game(m)->moves(&m->state, legal);
    for (size_t i = 0; i < count; i++) {
        size_t at = 0;
        while (at < r->count && r->moves[at].move != legal[i])
            at++;
        if (r->count != count || at == count)
            return FAIL(error, "must rank each legal move once");
        if (!isfinite(r->moves[i].value) || (i && r->moves[i].value > r->moves[i - 1].value))
            return FAIL(error, "must give numbers that never rise from the first move on");
    }
    return 0;
}

int opponents_check(computers *players, const match *m, parlor_error *error) {
    static const atomic_bool never = false;
    parlor_question q = question_about(m, &never);
    q.effort = LEAST_EFFORT;
    for (const parlor_opponent *own = opponents_of(m->setup.game); own->name; own++) {
        computer *player = computers_find(players, own->name, m->setup.game, error);
        parlor_ranking first, again;
        if (computer_rank(player, &q, &first, error) < 0 ||
            computer_rank(player, &q, &again, error) < 0)
            return PARLOR_EFAIL;
        if (check_ranking(m, &first, error) < 0)
            return FAIL(error, "the opponent %s %s", own->name, error->message);
        if (first.moves[0].move != again.moves[0].move)
            return FAIL(error, "the opponent %s answers one question in two ways", own->name);
    }
    return 0;
}
