#include "host/hosting.h"

#include "host/clients/request.h"
#include "host/commands/commands.h"
#include "host/kinds/hosted.h"
#include "host/lobby/opening.h"
#include "host/lobby/past.h"
#include "host/lobby/waking.h"
#include "host/tables/keeping.h"
#include "host/tables/publish.h"
#include "protocol/record.h"

#include <stdlib.h>

static core *core_of(parlor_hosting *self) {
    return CONTAINER_OF(self, core, hosting);
}

static const char *account_of(const parlor_client *client) {
    return client->account;
}

static bool is_bot(const parlor_client *client) {
    return client->is_bot;
}

static const parlor_table *table_of(const parlor_client *client) {
    return (const parlor_table *)client->table;
}

static const parlor_table *table_named(parlor_hosting *self, const char *code) {
    return (const parlor_table *)table_find(core_of(self), code);
}

static parlor_client *seated(const parlor_table *shown, int seat) {
    const hosting *h = ((const table *)shown)->hosting;
    return h && h->chairs[seat].client && h->chairs[seat].client->listener ? h->chairs[seat].client
                                                                           : NULL;
}

static const parlor_record *record_of(const parlor_table *shown) {
    return keeping_record((const table *)shown);
}

static void list_tables(parlor_hosting *self, const char *account, parlor_seat_taker *take,
                        void *user) {
    const table *t;
    for (size_t slot = 0; (t = table_next(core_of(self), &slot));) {
        int seat = seats_of_account(t, account);
        if (seat < 0 || (t->shown.game && !table_in_progress(t)))
            continue;
        parlor_record r = seats_sum_up(t);
        take(user, &r, seat);
    }
}

static int check(parlor_hosting *self, const char *game, parlor_wish *wish, parlor_error *error) {
    plan p;
    if (plan_from_text(core_of(self), &p, game, error) < 0)
        return PARLOR_EINVAL;
    *wish = (parlor_wish){.game = p.setup.game,
                          .terms = p.setup.terms,
                          .is_rigged = p.practice || p.setup.seed_known};
    record_write_options(&p.setup, wish->options);
    return 0;
}

static char *name_computers(parlor_hosting *self) {
    core *c = core_of(self);
    buffer names = {0};
    for (size_t i = 0; i < c->plugins->count; i++) {
        const parlor_plugin *plugin = catalog_at(c->plugins, i);
        if (plugin && plugin->kind == PARLOR_GAME)
            computers_names(&c->computers, plugin, &names);
    }
    char *list = str_copy(buffer_text(&names));
    buffer_free(&names);
    return list;
}

static void wake(parlor_hosting *self, const char *id) {
    waking_by_id(core_of(self), id);
}

typedef struct log_wish {
    parlor_log_taker *take;
    void *user;
} log_wish;

static void on_log_fetched(void *user, past_game *game) {
    log_wish *wish = user;
    int refusal = game->status == PARLOR_EFAIL ? PARLOR_EFAIL : PARLOR_EINVAL;
    wish->take(wish->user, game->status < 0 ? refusal : game->fd, game->error.message);
    free(wish);
}

static void export_log(parlor_hosting *self, const char *id, parlor_log_taker *take, void *user) {
    log_wish *wish = mem_alloc(1, sizeof *wish);
    *wish = (log_wish){take, user};
    past_fetch(core_of(self), id, true, on_log_fetched, wish);
}

static void sign_in(parlor_client *client, const char *account, const char *name) {
    table *t = client->seat >= 0 && client->table->hosting ? client->table : NULL;
    const char *owner = t ? t->hosting->chairs[client->seat].account : "";
    if (*owner && !str_equal(owner, account))
        command_away(client, "");
    if (*client->account && !str_equal(client->account, account)) {
        free(client->sleeping_token);
        client->sleeping_token = NULL;
    }
    PRINT(client->account, "%s", account);
    free(client->name);
    client->name = *account ? str_copy(name) : NULL;
    if (t && !*owner && *account && !t->is_storing)
        seats_sign_in(t, client->seat);
}

static void tell(parlor_client *client, const parlor_event *event) {
    client_tell(client, &(parlor_event){.type = PARLOR_EVENT_REPLY,
                                        .table = table_of(client),
                                        .name = event->name,
                                        .line = event->line,
                                        .length = event->length,
                                        .text = event->text,
                                        .fleeting = event->fleeting});
}

static void announce(const parlor_table *shown, const parlor_event *event) {
    table_announce((table *)shown, event);
}

static int open_planned(core *c, const plan *p, parlor_client *const *guests, size_t count,
                        bool is_dealt, parlor_error *error) {
    if (!c->serving || c->phase > RUNNING || !count)
        return INVALID(error, "a table needs a running host, and someone to sit at it");
    for (size_t i = 0; i < count; i++)
        if (!guests[i] || !guests[i]->greeted || !(client_allowed(guests[i]) & PARLOR_MAY_SIT))
            return INVALID(error, "only a guest who may play can be seated");
    return opening_for(guests, count, p, is_dealt, error);
}

int hosting_open_table(core *c, const char *game, parlor_client *const *guests, size_t count,
                       parlor_error *error) {
    plan p;
    return plan_from_text(c, &p, game, error) < 0
               ? PARLOR_EINVAL
               : open_planned(c, &p, guests, count, false, error);
}

static int read_deal(core *c, const parlor_deal *dealt, plan *p, parlor_error *error) {
    if (plan_from_text(c, p, dealt->game, error) < 0)
        return PARLOR_EINVAL;
    p->practice |= dealt->practice || p->setup.seed_known;
    if (dealt->terms)
        p->setup.terms = *dealt->terms;
    if (dealt->seed) {
        p->setup.seed = *dealt->seed;
        p->setup.seed_known = true;
    }
    return 0;
}

static int deal(parlor_hosting *self, const parlor_deal *dealt, parlor_client *const *guests,
                size_t count, parlor_error *error) {
    plan p;
    return read_deal(core_of(self), dealt, &p, error) < 0
               ? PARLOR_EINVAL
               : open_planned(core_of(self), &p, guests, count, true, error);
}

static bool invite(parlor_hosting *self, const parlor_deal *dealt, const char *code,
                   const char *account, const char *name) {
    plan p;
    parlor_error unused;
    bool can = read_deal(core_of(self), dealt, &p, &unused) == 0 &&
               setup_has_two_people(&p.setup) && !table_find(core_of(self), code);
    if (can)
        opening_invite(core_of(self), code, &p, account, name);
    return can;
}

static void reseat(parlor_client *client, const parlor_table *shown) {
    seats_reclaim(client, (table *)shown, 0);
}

static void call_off(const parlor_table *shown) {
    table *t = (table *)shown;
    t->hosting->is_called_off = table_in_progress(t);
    deadlines_wind(t);
}

/* A seat whose resignation has yet to be stored is given up when its hold runs out. */
static void evict(parlor_hosting *self, const char *account) {
    table *t;
    for (size_t slot = 0; (t = table_next(core_of(self), &slot));) {
        int seat = seats_of_account(t, account);
        if (seat >= 0 && !hosted_unseat(t, seat))
            chair_set_hash(t, seat, "");
    }
}

parlor_hosting *hosting_offer(core *c) {
    c->hosting = (parlor_hosting){.account = account_of,
                                  .is_bot = is_bot,
                                  .table_of = table_of,
                                  .seated = seated,
                                  .record = record_of,
                                  .tables = list_tables,
                                  .check = check,
                                  .computers = name_computers,
                                  .pass = request_pass,
                                  .wake = wake,
                                  .export_log = export_log,
                                  .sign_in = sign_in,
                                  .tell = tell,
                                  .announce = announce,
                                  .table_named = table_named,
                                  .deal = deal,
                                  .invite = invite,
                                  .reseat = reseat,
                                  .call_off = call_off,
                                  .evict = evict};
    return c->serving ? &c->hosting : NULL;
}
