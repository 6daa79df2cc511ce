#include "host/tables/best.h"

#include "host/tables/keeping.h"

#include <stdlib.h>

/* The table keeps one for as long as its games have this key. A copy goes to the ledger. */
typedef struct best_lookup {
    job job;
    parlor_ledger *ledger;
    char game[sizeof((parlor_record *)0)->game];
    char options[PARLOR_OPTIONS_TEXT];
    char name[PARLOR_NAME];
    char account[PARLOR_ID];
    int64_t best;
    table *table;               /* in the copy; NULL once nobody waits for it */
    struct best_lookup *asking; /* in the table's own: the copy, while that is under way */
} best_lookup;

static void show(table *t, int64_t score) {
    t->best_lookup->best = MAX(t->best_lookup->best, score);
    table_set_counter(t, "Best", t->best_lookup->best);
}

static bool take_best(void *user, const parlor_score *score) {
    best_lookup *l = user;
    l->best = score->best;
    return false;
}

/* Trouble is told by the ledger itself, when it comes to store the game. */
static void ask_ledger(job *j) {
    best_lookup *l = (best_lookup *)j;
    parlor_error unused;
    l->ledger->scores(
        l->ledger,
        &(parlor_search){
            .game = l->game, .options = l->options, .name = l->name, .account = l->account},
        take_best, l, &unused);
}

static void on_answer(job *j) {
    best_lookup *l = (best_lookup *)j;
    if (!l->table)
        return;
    l->table->best_lookup->asking = NULL;
    show(l->table, l->best);
}

void best_forget(table *t) {
    best_lookup *l = t->best_lookup;
    if (l && l->asking) {
        l->asking->table = NULL;
        job_cancel(&l->asking->job);
    }
    free(l);
    t->best_lookup = NULL;
}

void best_look_up(table *t) {
    core *c = t->core;
    const parlor_record *r = keeping_record(t);
    const best_lookup *last = t->best_lookup;
    if (last && !(str_equal(last->game, r->game) && str_equal(last->options, r->options) &&
                  str_equal(last->name, r->players[0]) && str_equal(last->account, r->accounts[0])))
        best_forget(t);
    if (!c->ledger || !c->keeps_scores || r->seats > 1 || !r->scored)
        return;
    if (!t->best_lookup)
        t->best_lookup = mem_alloc(1, sizeof *t->best_lookup);
    best_lookup *l = t->best_lookup;
    PRINT(l->game, "%s", r->game);
    PRINT(l->options, "%s", r->options);
    PRINT(l->name, "%s", r->players[0]);
    PRINT(l->account, "%s", r->accounts[0]);
    show(t, r->best);
    if (l->asking)
        return;
    best_lookup *copy = mem_alloc(1, sizeof *copy);
    *copy = *l;
    copy->job = (job){.work = ask_ledger, .done = on_answer, .lane = LANE_STORAGE};
    copy->ledger = c->ledger;
    copy->table = t;
    l->asking = copy;
    job_start(&c->jobs, &copy->job);
}

void best_follow(table *t) {
    if (t->best_lookup)
        show(t, keeping_record(t)->best);
}

int64_t best_known(const table *t) {
    return t->best_lookup ? t->best_lookup->best : -1;
}
