#include "people/invitations.h"

#include "errands.h"
#include "kit/base/days.h"
#include "kit/present/terms.h"
#include "store/upkeep.h"

typedef struct noting {
    const member *member;
    const char *code;
} noting;

/* A starting position is no option, so such a table cannot be made again. */
static void keep(void *user, const parlor_record *r, int seat) {
    const noting *n = user;
    club *c = n->member->club;
    if (!str_equal(r->table, n->code) || r->practice)
        return;
    buffer game = {0};
    json_t *options = json_loads(r->options, 0, NULL);
    buffer_print(&game, "%s ", r->game);
    json_describe_options(&game, options);
    json_put(c->invitations, r->table, json_null());
    errand_send(c, &chore_invitation, NULL, NULL, r->table,
                json_pack("{ss ss ss ss so sI}", "table", r->table, "account",
                          member_account(n->member), "name", r->players[seat], "game",
                          buffer_text(&game), "terms", terms_as_json(&r->terms), "until",
                          club_date(c) + (json_int_t)r->terms.days * DAY_MS),
                NULL);
    json_decref(options);
    buffer_free(&game);
}

/* On a site, every table outlives its host. */
void invitations_note(member *m, const parlor_table *t) {
    club *c = m->club;
    bool waits = t->seats[0].presence == PARLOR_VACANT || t->seats[1].presence == PARLOR_VACANT;
    if (!c->peers && t->terms->days && !t->game && waits &&
        !json_object_get(c->invitations, t->name))
        c->hosting->tables(c->hosting, member_account(m), keep, &(noting){m, t->name});
}

void invitations_hear(club *c, const parlor_event *event) {
    bool ends = event->type == PARLOR_EVENT_START || event->type == PARLOR_EVENT_CLOSE;
    if (ends && json_object_del(c->invitations, event->table->name) == 0)
        errand_send(c, &chore_invitation, NULL, NULL, event->table->name, NULL, NULL);
}

void invitations_restore(club *c, const json_t *stored) {
    for (size_t i = 0; i < json_array_size(stored); i++) {
        const json_t *kept = json_array_get(stored, i);
        parlor_terms terms;
        terms_from_json(json_object_get(kept, "terms"), &terms);
        parlor_deal deal = {.game = json_text_at(kept, "game"), .terms = &terms};
        const char *code = json_text_at(kept, "table");
        if (c->hosting->invite(c->hosting, &deal, code, json_text_at(kept, "account"),
                               json_text_at(kept, "name")))
            json_put(c->invitations, code, json_null());
    }
}
