#include "host/tables/reviews.h"

#include "host/clients/reply.h"
#include "host/clients/request.h"
#include "match/review.h"

#include <stdlib.h>

enum {
    MOST_FOR_GUESTS = 20000, /* events; a longer reply would take the loop too long to send */
    SLICE_NS = 20000000,
};

typedef struct shared_review {
    table *table; /* NULL once it has let go */
    struct reviewing *work;
    uint64_t first_seq, last_seq; /* with `first`, which stretch of the tape it is about */
    size_t first;
    char id[PARLOR_ID];
    parlor_request *askers;
    buffer line, text; /* empty until it is done, and if it has failed */
} shared_review;

typedef struct reviewing {
    job job;
    shared_review *shared;
    review review;
    match match;
    tape tape;
    size_t next;
    parlor_error error;
} reviewing;

static void review_a_slice(job *j) {
    reviewing *r = (reviewing *)j;
    uint64_t began = uv_hrtime();
    if (!r->next)
        tape_restore(&r->tape, r->next++, &r->match);
    for (; r->next < r->tape.length; r->next++) {
        if ((j->unfinished = uv_hrtime() - began > SLICE_NS))
            return;
        if (review_step(&r->review, &r->match, &r->tape.entries[r->next].step,
                        r->shared->first + r->next - 1, &r->error) < 0)
            return;
        tape_advance(&r->tape, r->next, &r->match, NULL);
    }
    review_finish(&r->review, &r->match);
    review_explain(&r->review);
    review_add_reply(&r->shared->line, &r->shared->text, &r->review);
}

static void release(shared_review *s) {
    if (s->table || s->work)
        return;
    buffer_free(&s->line);
    buffer_free(&s->text);
    free(s);
}

/* Those whose commands wait get it in their own turns, so that the loop copies one at a time. */
static void on_reviewed(job *j) {
    reviewing *r = (reviewing *)j;
    shared_review *s = r->shared;
    for (parlor_request *request; (request = s->askers);) {
        s->askers = request->next;
        bool in_turn = s->table && request->client && request->client->request == request &&
                       request->client->table == s->table;
        parlor_client *client = request_close(request);
        if (client && !s->line.length)
            reply_error(client, "unavailable", "%s", r->error.message);
        else if (in_turn && s->table->kind->is_hosted)
            client_repeat(client);
        else if (client)
            reply_ready_made(client, "review", &s->line, &s->text);
    }
    review_free(&r->review);
    match_free(&r->match);
    tape_free(&r->tape);
    s->work = NULL;
    if (s->table && !s->line.length)
        review_forget(s->table);
    else
        release(s);
}

void review_forget(table *t) {
    shared_review *s = t->review;
    if (!s)
        return;
    t->review = NULL;
    s->table = NULL;
    const parlor_request *waiting = s->askers;
    while (waiting && !waiting->client)
        waiting = waiting->next;
    if (s->work && !waiting)
        job_cancel(&s->work->job);
    release(s);
}

static void begin(table *t, computer *coach, size_t first, size_t end) {
    reviewing *r = mem_alloc(1, sizeof *r);
    shared_review *s = t->review = mem_alloc(1, sizeof *s);
    *s = (shared_review){.table = t,
                         .work = r,
                         .first = first,
                         .first_seq = t->tape.entries[first].step.seq,
                         .last_seq = t->tape.entries[end - 1].step.seq};
    PRINT(s->id, "%s", t->shown.id);
    r->job = (job){.work = review_a_slice, .done = on_reviewed, .lane = LANE_REVIEWING};
    r->shared = s;
    tape_copy(&t->tape, first, end, &r->tape);
    r->review = (review){.coach = coach,
                         .effort = review_effort_for(r->tape.length),
                         .cancelled = &r->job.cancelled};
    set_error(&r->error, "the review was called off");
    job_start(&t->core->jobs, &r->job);
}

void review_ask(parlor_client *client, computer *coach) {
    table *t = client->table;
    const parlor_timeline *timeline = t->shown.timeline;
    size_t first, end;
    tape_find_game(&t->tape, timeline ? timeline->position : t->tape.length - 1, &first, &end);
    if (t->core->serving)
        first = MAX(first, end - MIN(end, MOST_FOR_GUESTS));
    const shared_review *s = t->review;
    if (s && (s->first != first || s->first_seq != t->tape.entries[first].step.seq ||
              s->last_seq != t->tape.entries[end - 1].step.seq || !str_equal(s->id, t->shown.id)))
        review_forget(t);
    if (!t->review)
        begin(t, coach, first, end);
    if (!t->review->work) {
        reply_ready_made(client, "review", &t->review->line, &t->review->text);
        return;
    }
    parlor_request *request = t->core->serving ? request_open(client) : request_open_aside(client);
    request->next = t->review->askers;
    t->review->askers = request;
}
