#include "host/site/owner/adoption.h"

#include "host/kinds/hosted.h"
#include "host/lobby/opening.h"
#include "host/loop/notices.h"

#include <stdlib.h>

/* A clock waits this long at most for a player who has to find another host. */
enum { GRACE_MS = 5000 };

typedef struct adoption {
    job job;
    core *core;
    parlor_member adopter;
    char code[PARLOR_NAME];
    json_t *facts;
    int64_t left_at;
    char *head, *tail;
    saved_game game;
    int status;
    parlor_error error;
} adoption;

/* A table that has been imported has only its log to go by. */
static json_t *chairs_in(const setup *s) {
    json_t *chairs = json_array();
    for (int seat = 0; seat < s->game->game->seats; seat++)
        json_array_append_new(chairs,
                              json_pack("{ss ss ss sb sb}", "name", s->players[seat], "hash",
                                        s->token_hashes[seat], "account", s->accounts[seat],
                                        "guest", s->guests[seat], "bot", s->bots[seat]));
    return chairs;
}

static void hold_seats(table *t, const json_t *chairs) {
    for (int seat = 0; seat < seats_count(t); seat++) {
        const json_t *entry = json_array_get(chairs, (size_t)seat);
        chair *ch = &t->hosting->chairs[seat];
        if (!json_is_object(entry) || t->shown.seats[seat].presence == PARLOR_COMPUTER)
            continue;
        PRINT(t->shown.seats[seat].name, "%s", json_text_at(entry, "name"));
        chair_set_hash(t, seat, json_text_at(entry, "hash"));
        PRINT(ch->account, "%s", json_text_at(entry, "account"));
        t->shown.guests[seat] = json_flag_at(entry, "guest");
        t->shown.bots[seat] = json_flag_at(entry, "bot");
        seats_hold(t, seat);
    }
}

/* The end of a long log may not say that a seat has had a new name or token. */
static void take_holders(saved_game *g, const json_t *chairs) {
    setup *s = &g->follower.match.setup;
    for (int seat = 0; g->record.continuable && seat < g->record.seats; seat++) {
        const json_t *entry = json_array_get(chairs, (size_t)seat);
        const char *hash = json_text_at(entry, "hash");
        if (!*hash)
            continue;
        match_rename(&g->follower.match, seat, json_text_at(entry, "name"));
        s->renamed |= !str_equal(s->token_hashes[seat], hash);
        PRINT(s->token_hashes[seat], "%s", hash);
        PRINT(g->record.token_hashes[seat], "%s", hash);
        PRINT(g->record.players[seat], "%s", s->players[seat]);
    }
}

/* Only the time for which the last owner is known to have run is charged, and all those dates are
 * by its clock. */
static void charge_clock(table *t, const json_t *reading, int64_t left_at) {
    int ticking = match_ticking(&t->match);
    if (ticking < 0)
        return;
    int64_t *left = &t->match.progress.clocks[ticking], since = t->latest.time;
    if (reading && (uint64_t)json_number_at(reading, "seq") == t->latest.seq) {
        *left = json_number_at(reading, "left");
        since = json_number_at(reading, "date");
    }
    *left -= CLAMP(left_at - since, 0, *left);
    t->shown.ticking = ticking;
    t->clock_since = (int64_t)clock_now(&t->core->clock) + GRACE_MS;
}

static void resume_game(adoption *a) {
    if (!json_object_get(a->facts, "chairs"))
        json_put(a->facts, "chairs", chairs_in(&a->game.follower.match.setup));
    const json_t *chairs = json_object_get(a->facts, "chairs");
    take_holders(&a->game, chairs);
    table *t = hosted_open(a->core, a->code, &a->game.follower.match.setup);
    saved_put(&a->game, t);
    t->hosting->adopted_at = clock_now(&a->core->clock);
    t->race_is_over = json_flag_at(a->facts, "race_is_over");
    hold_seats(t, chairs);
    charge_clock(t, json_object_get(a->facts, "clock"), a->left_at);
    play_resume(t);
}

static int resume_waiting(adoption *a) {
    plan p;
    int status = plan_from_text(a->core, &p, json_text_at(a->facts, "plan"), &a->error);
    if (status < 0)
        return status;
    terms_from_json(json_object_get(a->facts, "terms"), &p.setup.terms);
    p.practice = json_flag_at(a->facts, "practice");
    hold_seats(opening_waiting(a->core, a->code, &p), json_object_get(a->facts, "chairs"));
    return 0;
}

static void read_game(job *j) {
    adoption *a = (adoption *)j;
    if (a->game.log)
        a->status = saved_take_over(&a->game, a->core, a->head, a->tail, &a->error);
}

/* A game that this host cannot open stays in the ledger, from where another can wake it. */
static void take_up(site *s, adoption *a) {
    if (a->status == PARLOR_UNRELATED)
        a->status = FAIL(&a->error, "its log is that of another game");
    if (a->status >= 0 && a->game.log)
        resume_game(a);
    else if (a->status >= 0)
        a->status = resume_waiting(a);
    if (a->status >= 0) {
        notice_report(a->core, "table %s taken over", a->code);
        return;
    }
    set_error(&a->error, "cannot take over table %s: %s", a->code, a->error.message);
    notice_add(a->core, PARLOR_EVENT_WARNING, a->error.message);
    s->keeper->withdraw(s->keeper, a->code);
}

static void on_read(job *j) {
    adoption *a = (adoption *)j;
    site *s = a->core->site;
    if (s && s->self == a->adopter)
        take_up(s, a);
    if (s && --s->adopting == 0)
        site_wake_seekers(s);
    saved_free(&a->game, a->core);
    json_decref(a->facts);
    free(a->head);
    free(a->tail);
}

void adoption_begin(void *user, const parlor_orphan *orphan) {
    site *s = user;
    parlor_club *club = s->core->club;
    if (!orphan->is_table) {
        if (club)
            club->adopt(club, orphan);
        return;
    }
    adoption *a = mem_alloc(1, sizeof *a);
    *a = (adoption){
        .job = {.work = read_game, .done = on_read, .lane = LANE_STORAGE, .urgent = true},
        .core = s->core,
        .adopter = s->self,
        .facts = json_loads(orphan->facts, 0, NULL),
        .left_at = orphan->left_at,
        .head = str_copy(orphan->head),
        .tail = str_copy(orphan->tail),
        .game.log = orphan->log};
    PRINT(a->code, "%s", orphan->code);
    s->adopting++;
    job_start(&s->core->jobs, &a->job);
}
