#include "races/listing.h"

#include "races/lines.h"

#include <stdlib.h>

enum { MOST_LISTED = 50 };

/* Those who ask while a list is being fetched share the next one. */
typedef struct race_listing {
    club *club; /* NULL once that has stopped */
    parlor_request **requests;
    size_t count, capacity;
    size_t asked; /* of those, the first so many */
} race_listing;

static bool is_listed(const race *r) {
    return r->state < RACE_OVER && r->count && !r->wish.terms.unlisted;
}

/* Its result counts as known only once it is stored, or a new owner could not show it. */
void race_publish(race *r) {
    if (!r->is_placed || r->published == r->roster.changes ||
        (r->state == RACE_OVER && !r->is_saved))
        return;
    r->published = r->roster.changes;
    buffer listing = {0}, facts = {0};
    json_t *stored = race_to_json(r);
    char *opener = r->count && r->racers[0].member ? race_identity_of(r->racers[0].member) : NULL;
    if (r->absent_opener || opener)
        json_put(stored, "opener", json_safe_string(r->absent_opener ? r->absent_opener : opener));
    json_add(&facts, stored, JSON_REAL_PRECISION(10));
    json_add(&listing, race_entry(r), JSON_REAL_PRECISION(10));
    r->club->peers->publish(r->club->peers,
                            &(parlor_place){.code = r->code,
                                            .bunch = r->code,
                                            .listing = is_listed(r) ? buffer_text(&listing) : NULL,
                                            .interest = RACE_OVER - r->state,
                                            .facts = buffer_text(&facts)});
    free(opener);
    buffer_free(&listing);
    buffer_free(&facts);
}

/* Releases `races`, which is NULL if they cannot be had. */
static void reply(const club *c, parlor_request *request, json_t *races) {
    buffer text = {0};
    for (size_t i = 0; i < json_array_size(races); i++)
        buffer_join(&text, "\n", json_text_at(json_array_get(races, i), "message"));
    if (races)
        answer(c, request,
               json_pack("{ss so ss}", "event", "races", "races", races, "message",
                         text.length ? buffer_text(&text) : "No races; `race GAME` opens one."));
    else
        answer_error(c, request, "unavailable", "the host cannot list the races now");
    buffer_free(&text);
}

static json_t *list_own(const club *c) {
    json_t *races = json_array();
    for (race_state state = RACE_OPEN; state < RACE_OVER; state++) {
        const race *r;
        TAILQ_FOREACH (r, &c->races, in_club)
            if (r->state == state && is_listed(r) && json_array_size(races) < MOST_LISTED)
                json_array_append_new(races, race_entry(r));
    }
    return races;
}

static void on_listed(void *user, const char *listings, size_t total) {
    race_listing *l = user;
    club *c = l->club;
    json_t *races = listings ? json_loads(listings, 0, NULL) : NULL;
    for (size_t i = 0; c && i < l->count; i++)
        if (i < l->asked)
            reply(c, l->requests[i], json_incref(races));
        else
            l->requests[i - l->asked] = l->requests[i];
    json_decref(races);
    l->asked = l->count -= l->asked;
    if (c && l->count) {
        c->peers->list(c->peers, MOST_LISTED, on_listed, l);
        return;
    }
    if (c)
        c->race_listing = NULL;
    free(l->requests);
    free(l);
}

void command_races(member *m, parlor_request *request, char *rest) {
    club *c = m->club;
    if (!c->peers) {
        reply(c, request, list_own(c));
        return;
    }
    race_listing *l = c->race_listing;
    if (!l) {
        l = c->race_listing = mem_alloc(1, sizeof *l);
        *l = (race_listing){.club = c, .asked = 1};
        c->peers->list(c->peers, MOST_LISTED, on_listed, l);
    }
    l->requests = mem_grow(l->requests, &l->capacity, l->count, sizeof(parlor_request *));
    l->requests[l->count++] = request;
}

void races_stop_listing(club *c) {
    race_listing *l = c->race_listing;
    for (size_t i = 0; l && i < l->count; i++)
        reply(c, l->requests[i], NULL);
    if (l)
        l->club = NULL;
}
