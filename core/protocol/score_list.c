#include "protocol/score_list.h"

#include "kit/present/listing.h"
#include "kit/present/record_json.h"

typedef struct pass {
    score_list *list;
    score_layout layout;
    bool tallies;
    size_t rows;
} pass;

static bool go_on(pass *p) {
    return !p->list->drain || p->list->drain(&p->list->out);
}

static int walk(pass *p, parlor_score_taker *take, parlor_error *error) {
    parlor_ledger *ledger = p->list->ledger;
    int status = ledger->scores(ledger, &p->list->search, take, p, error);
    p->list->search.patience = PARLOR_AT_ONCE; /* it has waited once */
    return status;
}

static bool add_json(void *user, const parlor_score *score) {
    pass *p = user;
    buffer_add(&p->list->out, p->rows++ ? "," : "");
    json_add(&p->list->out, score_as_json(score, p->list->at_club), 0);
    return go_on(p);
}

int score_list_add_json(score_list *list, parlor_error *error) {
    buffer_add(&list->out, "[");
    int status = walk(&(pass){.list = list}, add_json, error);
    buffer_add(&list->out, "]");
    return status;
}

static bool measure(void *user, const parlor_score *score) {
    pass *p = user;
    json_t *row = score_as_json(score, p->list->at_club);
    listing_measure_score(&p->layout, row);
    json_decref(row);
    return true;
}

static bool add_text(void *user, const parlor_score *score) {
    pass *p = user;
    if (score->is_tally != p->tallies)
        return true;
    json_t *row = score_as_json(score, p->list->at_club);
    listing_add_score(&p->list->out, &p->layout, row);
    json_decref(row);
    return go_on(p);
}

/* One walk finds the columns' widths; then each of the two tables takes one. */
int score_list_add_text(score_list *list, parlor_error *error) {
    pass p = {.list = list};
    int status = walk(&p, measure, error);
    for (int tallies = 0; tallies < 2 && status >= 0; tallies++) {
        p.tallies = tallies;
        if (p.layout.measured[tallies])
            status = walk(&p, add_text, error);
    }
    if (status >= 0)
        listing_end_scores(&list->out, &p.layout);
    return status;
}
