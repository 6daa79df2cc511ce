#include "host/loop/thought.h"

static void think(job *j) {
    thought *t = (thought *)j;
    parlor_question q = question_about(&t->match, &j->cancelled);
    t->status = computer_advise(t->computer, &q, &t->ranking, &t->insight, &t->error);
}

thought *thought_start(core *c, computer *player, const match *m, bool urgent, void (*done)(job *j),
                       void *user) {
    thought *t = mem_alloc(1, sizeof *t);
    t->job = (job){.work = think, .done = done, .lane = LANE_THINKING, .urgent = urgent};
    t->computer = player;
    t->user = user;
    t->status = PARLOR_ECANCELED;
    match_set(&t->match, &m->setup, &m->progress, &m->state);
    job_start(&c->jobs, &t->job);
    return t;
}
