#include "mind.h"

#include "exact/solution.h"
#include "points/search.h"
#include "survival/outlook.h"
#include "survival/search.h"

#include <stdlib.h>

struct mind {
    network network;
    outlook outlook;
    points_network points; /* instead of those two, for a file of version 1 */
    slide_table slides;
    weight_file *file;
};

mind *mind_open(weight_file *file) {
    mind *m = aligned_alloc(alignof(mind), sizeof *m);
    if (!m)
        abort();
    m->file = file;
    m->points = (points_network){file->shape, body_of(file), file->unit, NULL};
    slide_table_fill(&m->slides);
    if (file->version == POINTS_VERSION && file->shape == SMALL) {
        points_fold(&m->points);
    } else if (file->version != POINTS_VERSION && file->shape != SOLUTION) {
        const learning *learnt = body_of(file);
        network_open(&m->network, design_of(file->shape), learnt);
        outlook_fill(&m->outlook, learnt->hazards, design_of(file->shape)->even_danger);
    }
    return m;
}

void mind_close(mind *m) {
    free(m->points.folded);
    weights_free(m->file);
    free(m);
}

static bool appraise_by_points(const mind *m, grid g, search_terms *terms, appraisal *a) {
    bitboard b;
    int highest = grid_fit(&g, m->file->shape == SMALL ? 12 : 14, &b);
    /* Two tiles of 32768 would not merge on a bitboard. */
    if (highest > HIGHEST_RANK || __builtin_popcountll(empty_cells(~b)) > 1)
        return false;
    float values[4];
    search_points(&m->points, terms, b, values);
    for (int way = 0; way < 4; way++)
        a->values[way] = values[way];
    a->goal_rank = 0;
    return true;
}

static bool appraise_by_safety(const mind *m, const grid *g, search_terms *terms, appraisal *a) {
    bitboard b;
    grid fitted = *g;
    if (grid_fit(&fitted, HIGHEST_RANK - 1, &b) >= HIGHEST_RANK)
        return false;
    float safeties[4];
    search_safeties(&m->network, terms, b, safeties);
    /* The rules without 4s are also those that end at 2048. */
    outlook_appraise(&m->outlook, g, safeties, terms->four_chance <= 0, a);
    return true;
}

static uint64_t usual_budget(const weight_file *file) {
    if (file->version == POINTS_VERSION)
        return file->shape == SMALL ? 2000 : 3000;
    return design_of(file->shape)->budget;
}

bool mind_appraise(const mind *m, const grid *g, bool spawns_fours, const parlor_question *q,
                   appraisal *a) {
    if (m->file->shape == SOLUTION)
        return spawns_fours && solution_appraise(body_of(m->file), m->file->count, g, a);
    if (g->side != 4)
        return false;
    search_terms terms = {&m->slides, spawns_fours ? 0.1F : 0,
                          usual_budget(m->file) * (uint64_t)q->effort / 100, q->cancelled};
    return m->file->version == POINTS_VERSION ? appraise_by_points(m, *g, &terms, a)
                                              : appraise_by_safety(m, g, &terms, a);
}
