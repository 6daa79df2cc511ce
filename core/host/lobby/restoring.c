#include "host/lobby/restoring.h"

#include "host/lobby/opening.h"
#include "host/loop/notices.h"
#include "host/tables/play.h"
#include "kit/disk/files.h"
#include "kit/disk/logs.h"

#include <stdlib.h>

enum { LONGEST_ADMISSION_MS = 100, LOOK_AGAIN_MS = 200 };

/* A round lists the games and then fetches them one by one. Rounds go on until the ledger has read
 * every log. While a job runs, `logs` and `status` are that job's. */
typedef struct restoration {
    core *core;
    int64_t idle_since; /* a game for one that was last played before this stays asleep */
    json_t *logs;       /* all that have been listed, as keys, in that order */
    size_t fetched;
    void *latest; /* the iterator at the last of those */
    int status;   /* of the latest listing */
    bool is_awaited;
    host_timer admission, next_round;
} restoration;

typedef struct step_job {
    job job;
    restoration *restoration;
    saved_game game;
    int status;
    parlor_error error;
} step_job;

static void start_job(restoration *r, void (*work)(job *j), void (*done)(job *j)) {
    step_job *s = mem_alloc(1, sizeof *s);
    s->job = (job){.work = work, .done = done, .lane = LANE_STORAGE};
    s->restoration = r;
    s->status = PARLOR_UNRELATED;
    job_start(&r->core->jobs, &s->job);
}

static bool note_game(void *user, const parlor_record *record) {
    restoration *r = user;
    if ((record->seats > 1 || *record->terms.race || record->updated >= r->idle_since) &&
        !record->shares_log)
        json_put(r->logs, record->log, json_null());
    return true;
}

/* Without a ledger, every log has to be looked at. */
static void list_games(job *j) {
    restoration *r = ((step_job *)j)->restoration;
    const core *c = r->core;
    parlor_search search = {.flags = PARLOR_FIND_HOSTED | PARLOR_FIND_CONTINUABLE |
                                     PARLOR_FIND_AWAKE | PARLOR_FIND_LOGGED};
    parlor_error unused;
    r->status =
        c->ledger ? c->ledger->games(c->ledger, &search, note_game, r, &unused) : PARLOR_EFAIL;
    if (r->status >= 0)
        return;
    char *folder = log_path_of(c->settings->data_folder, HOSTED_LOGS);
    file_list logs = list_files(folder, LOG_ENDING, BY_NAME);
    for (size_t i = 0; i < logs.count; i++) {
        char *name = str_format(HOSTED_LOGS "/%s", logs.items[i].name);
        if (logs.items[i].size)
            json_put(r->logs, name, json_null());
        free(name);
    }
    file_list_free(&logs);
    free(folder);
}

static void fetch_game(job *j) {
    step_job *s = (step_job *)j;
    const restoration *r = s->restoration;
    s->status = saved_fetch(&s->game, r->core,
                            &(parlor_record){.log = json_object_iter_key(r->latest)}, &s->error);
}

static void admit(void *user) {
    core *c = ((restoration *)user)->core;
    c->admits = true;
    clients_wake(&c->early);
}

static void go_on(job *j) {
    step_job *s = (step_job *)j;
    restoration *r = s->restoration;
    core *c = r->core;
    if (s->status == PARLOR_EFAIL)
        restoring_warn(c, &s->error);
    if (s->status == PARLOR_RESUMED && s->game.record.hosted && c->phase <= RUNNING)
        play_resume(opening_restore(c, &s->game, NULL, &s->error));
    saved_free(&s->game, c);
    if (c->phase > RUNNING)
        return;
    if (r->fetched < json_object_size(r->logs)) {
        r->latest =
            r->fetched++ ? json_object_iter_next(r->logs, r->latest) : json_object_iter(r->logs);
        start_job(r, fetch_game, go_on);
        return;
    }
    r->is_awaited = r->status == PARLOR_INCOMPLETE;
    if (r->status > 0)
        host_timer_after(&r->next_round, LOOK_AGAIN_MS);
    admit(r);
}

static void begin_round(void *user) {
    start_job(user, list_games, go_on);
}

void restoring_begin(core *c) {
    restoration *r = c->restoration = mem_alloc(1, sizeof *r);
    r->core = c;
    r->idle_since = clock_date(&c->clock) - (int64_t)c->limits.idle_seconds * 1000;
    r->logs = json_object();
    host_timer_open(&r->admission, &c->clock, &c->handles, admit, r);
    host_timer_open(&r->next_round, &c->clock, &c->handles, begin_round, r);
    if (!c->journal || !c->settings->data_folder || c->site)
        return;
    c->admits = false;
    r->is_awaited = true;
    host_timer_after(&r->admission, LONGEST_ADMISSION_MS);
    begin_round(r);
}

void restoring_ask_again(parlor_client *client) {
    core *c = client->core;
    client_repeat(client);
    client_enqueue(client, &c->early);
    if (c->restoration && !c->restoration->admission.is_set && c->phase <= RUNNING)
        host_timer_after(&c->restoration->admission, LOOK_AGAIN_MS);
}

bool restoring_awaited_by(parlor_client *client) {
    const restoration *r = client->core->restoration;
    if (r && r->is_awaited)
        restoring_ask_again(client);
    return r && r->is_awaited;
}

void restoring_warn(core *c, parlor_error *cause) {
    set_error(cause, "%s; that log is left as it is", cause->message);
    notice_add(c, PARLOR_EVENT_WARNING, cause->message);
}

void restoring_halt(core *c) {
    if (!c->restoration)
        return;
    host_timer_stop(&c->restoration->admission);
    host_timer_stop(&c->restoration->next_round);
}

void restoring_free(core *c) {
    if (c->restoration)
        json_decref(c->restoration->logs);
    free(c->restoration);
}
