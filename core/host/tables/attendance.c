#include "host/tables/attendance.h"

#include "host/clients/request.h"
#include "host/loop/notices.h"
#include "host/tables/publish.h"

/* What one person may do alone, they may not do to another. */
uint32_t rights_when_seated(const setup *s) {
    uint32_t rights = PARLOR_MAY_MOVE | PARLOR_MAY_RESTART | PARLOR_MAY_RESIGN | PARLOR_MAY_LEAVE;
    bool is_alone = s->game && !setup_has_two_people(s) && !terms_share_seed(&s->terms);
    return is_alone ? rights | PARLOR_MAY_UNDO | PARLOR_MAY_HINT : rights;
}

uint32_t rights_when_ended(const table *t) {
    return t->shown.game && t->match.progress.ending && !table_is_sealed(t) ? PARLOR_MAY_REVIEW : 0;
}

uint32_t client_allowed(const parlor_client *client) {
    const core *c = client->core;
    const table *t = client->table;
    uint32_t rights = t ? t->kind->rights(client) | (t != c->main ? PARLOR_MAY_LEAVE : 0) : 0;
    if (c->serving)
        return rights | PARLOR_MAY_CHOOSE |
               (client_plays(client) ? PARLOR_MAY_SIT | PARLOR_MAY_RENAME : 0);
    return t && client_plays(client) ? rights | PARLOR_MAY_BROWSE | PARLOR_MAY_RENAME : rights;
}

int client_seat(const parlor_client *client) {
    const table *t = client->table;
    return t && t->kind->seat && client_plays(client) ? t->kind->seat(client) : -1;
}

static void count_at_table(parlor_client *client, bool arriving) {
    table *t = client->table;
    size_t change = arriving ? 1 : SIZE_MAX;
    if (client->holding)
        t->holds += change;
    if (t->kind->is_hosted ? client->seat < 0 && !t->kind->is_relayed : !client_plays(client))
        t->shown.watchers += change;
    table_changed(t);
}

void client_set_seat(parlor_client *client, int seat) {
    count_at_table(client, false);
    client->seat = seat;
    count_at_table(client, true);
}

void client_move(parlor_client *client, table *to) {
    table *from = client->table;
    int seat = client->seat;
    if (from) {
        if (client->queue == &from->waiting) {
            client_enqueue(client, NULL);
            client_wake(client);
        }
        count_at_table(client, false);
        TAILQ_REMOVE(&from->clients, client, at_table);
    }
    client->seat = -1;
    client->table = to;
    if (from && seat >= 0 && from->kind->dropped)
        from->kind->dropped(from, seat);
    if (to) {
        TAILQ_INSERT_TAIL(&to->clients, client, at_table);
        count_at_table(client, true);
    }
    client_tell_simply(client, PARLOR_EVENT_MOVED);
}

void client_skip(parlor_client *client, uint64_t missed) {
    client->skipping = true;
    client->core->skipped += missed;
    notice_report(client->core, "a slow watcher is skipping events");
}

void client_refresh(parlor_client *client) {
    table *t = client->table;
    client->skipping = false;
    if (t && t->shown.game)
        table_send_state(t, client);
    if (t && t->kind->brief)
        t->kind->brief(client);
}

void client_hold(parlor_client *client, bool holding) {
    table *t = client->table;
    bool changes = t && holding != client->holding;
    client->holding = holding;
    if (changes)
        t->holds += holding ? 1 : SIZE_MAX;
    if (changes && t->kind->holds_changed)
        t->kind->holds_changed(t);
}

void client_disconnect(parlor_client *client) {
    client_hold(client, false);
    requests_abandon(client);
    client_depart(client);
}

void clients_reap(core *c) {
    for (parlor_client *client; (client = TAILQ_FIRST(&c->departed));) {
        if (c->client_gone)
            c->client_gone(client);
        if (c->club)
            c->club->gone(c->club, client);
        client_move(client, NULL);
        client_free(client);
    }
}
