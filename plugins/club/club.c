#include "club.h"

#include "beat.h"
#include "commands.h"
#include "errands.h"
#include "kit/base/text.h"
#include "kit/disk/files.h"
#include "kit/present/terms.h"
#include "people/accounts.h"
#include "people/invitations.h"
#include "races/entering.h"
#include "races/listing.h"
#include "races/running.h"
#include "results.h"
#include "sharing.h"
#include "store/import.h"
#include "store/upkeep.h"
#include "waves.h"

#include <stdlib.h>

enum { HOUR_MS = 3600000, GUESSING_SPAN_MS = 600000 };

static void on_gone(parlor_club *self, parlor_client *client) {
    member *m = member_find((club *)self, client);
    if (!m)
        return;
    waves_withdraw(m);
    race_drop_out(m);
    member_free(m);
}

/* Whoever sits down must not be pulled away again. */
static void on_sat(parlor_club *self, parlor_client *client) {
    club *c = (club *)self;
    member *m = member_find(c, client);
    if (!m)
        return;
    const parlor_table *t = c->hosting->table_of(client);
    waves_withdraw(m);
    if (m->race && !str_equal(m->race->code, t->terms->race))
        race_leave(m);
    invitations_note(m, t);
}

static void brief(parlor_club *self, parlor_client *client) {
    club *c = (club *)self;
    const parlor_table *t = c->hosting->table_of(client);
    results_brief(member_of(c, client), t);
    race_brief(member_of(c, client), t);
}

static void on_event(void *instance, const parlor_event *event) {
    club *c = instance;
    if (!event->table || !event->table->hosted || event->table->relayed)
        return;
    results_hear(c, event);
    races_hear(c, event);
    invitations_hear(c, event);
}

static const char *tell_trouble(parlor_health *self) {
    return CONTAINER_OF(self, club, health)->clerk.trouble;
}

/* No host runs in this process, so the store is used without its thread. */
static int obey(parlor_admin *self, const char *verb, const char *operand, parlor_error *said) {
    club *c = CONTAINER_OF(self, club, admin);
    if (str_equal(verb, "import"))
        return store_import(&c->clerk.store, said);
    task t = {.date = club_date(c),
              .operand = str_copy(operand),
              .given = json_pack("{ss}", "verb", verb)};
    int status = store_do(&c->clerk.store, &chore_order, &t, said);
    if (status == 0)
        set_error(said, "%s", json_text_at(t.reply, "message"));
    if (str_equal(json_text_at(t.reply, "event"), "error"))
        status = PARLOR_EFAIL;
    if (choice_has("no-such-player|no-game", json_text_at(t.reply, "code")) &&
        !c->clerk.store.server)
        set_error(said, "%s (the data folder is %s)", said->message, c->host->data_folder);
    task_clear(&t);
    return status;
}

static int read_allowance(const parlor_host *host, const char *name, uint64_t span_ms, allowance *a,
                          parlor_error *error) {
    *a = (allowance){.span_ms = span_ms, .paid_at = json_object()};
    return number_option(name, host->setting(host, name), 1, 30000, &a->most, error);
}

static int read_settings(club *c, parlor_error *error) {
    const parlor_host *host = c->host;
    const char *site = host->setting(host, "site");
    if (site && !accounts_is_address(site))
        return INVALID(
            error, "--site must be the page's address, such as https://example.org/; not '%.60s'",
            site);
    if (read_allowance(host, "max-registrations", HOUR_MS, &c->registrations, error) < 0)
        return PARLOR_EINVAL;
    return read_allowance(host, "max-guesses", GUESSING_SPAN_MS, &c->guesses, error);
}

/* Tables come back as soon as all services have started, and need to know how long the host was
 * down; so this one chore is waited for. If it fails, guests can still play. */
static void open_doors(club *c) {
    task t = {.date = club_date(c)};
    parlor_error error;
    if (store_do(&c->clerk.store, &chore_begin, &t, &error) < 0) {
        c->host->fail(c->host, error.message);
        c->clerk.trouble = trouble_in(&error);
        t.found = json_pack("{s[[iI]]}", "downtimes", 0, (json_int_t)t.date);
    }
    c->downtimes = json_incref(json_object_get(t.found, "downtimes"));
    c->clocks_running = json_object();
    c->invitations = json_object();
    char *computers = c->hosting->computers(c->hosting);
    c->reserved_names = str_format(NAMELESS_GUEST "|human|%s", computers);
    free(computers);
    clerk_start(c);
    races_resume(c, json_object_get(t.found, "races"));
    invitations_restore(c, json_object_get(t.found, "invitations"));
    beat_start(c);
    results_take_soon(c);
    task_clear(&t);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    club *c = *instance = mem_alloc(1, sizeof *c);
    *c = (club){.offered = {on_gone, on_sat, brief, beat_downtime, sharing_pack, sharing_unpack,
                            sharing_cut_off, sharing_hear, sharing_adopt},
                .admin = {obey},
                .health = {tell_trouble},
                .host = host,
                .peers = host->extension(host, PARLOR_PEERS),
                .far_seekers = json_object(),
                .clock = host->extension(host, PARLOR_CLOCK),
                .handles = {.loop = host->loop},
                .clerk = {.store = {.folder = host->data_folder,
                                    .server = host->extension(host, PARLOR_SQL),
                                    .ledger = host->extension(host, PARLOR_LEDGER)}}};
    TAILQ_INIT(&c->members);
    TAILQ_INIT(&c->seekers);
    TAILQ_INIT(&c->races);
    mailbox_open(&c->mail, host);
    uv_timer_t *timers[] = {&c->pairing_timer, &c->race_timer, &c->beat_timer, &c->games_timer};
    for (size_t i = 0; i < COUNT_OF(timers); i++)
        handles_timer(&c->handles, timers[i], c);
    if (!c->clerk.store.ledger || !(host->data_folder || c->clerk.store.server))
        return FAIL(error, "the club needs a data folder and the scores plugin");
    if (host->serving && read_settings(c, error) < 0)
        return PARLOR_EINVAL;
    if ((c->hosting = host->extension(host, PARLOR_HOSTING)))
        open_doors(c);
    return 0;
}

static void on_closed(void *instance) {
    club *c = instance;
    const parlor_host *host = c->host;
    json_decref(c->registrations.paid_at);
    json_decref(c->guesses.paid_at);
    json_decref(c->downtimes);
    json_decref(c->exclusions);
    json_decref(c->clocks_running);
    json_decref(c->invitations);
    json_decref(c->far_seekers);
    free(c->reserved_names);
    free(c);
    host->stopped(host);
}

static void on_clerk_stopped(void *instance) {
    club *c = instance;
    mailbox_close(&c->mail, on_closed, c);
}

static void on_timers_closed(void *instance) {
    club *c = instance;
    if (c->hosting) {
        beat_end(c);
        clerk_stop(c, on_clerk_stopped);
    } else {
        store_close(&c->clerk.store);
        on_clerk_stopped(c);
    }
}

static void stop(void *instance) {
    club *c = instance;
    c->stopping = true;
    races_let_go(c);
    races_stop_listing(c);
    while (!TAILQ_EMPTY(&c->members))
        on_gone(&c->offered, TAILQ_FIRST(&c->members)->client);
    handles_close(&c->handles, on_timers_closed, c);
}

static void *extension(void *instance, const char *name) {
    club *c = instance;
    if (str_equal(name, PARLOR_ADMIN))
        return c->hosting ? NULL : &c->admin;
    return str_equal(name, PARLOR_CLUB)     ? (void *)&c->offered
           : str_equal(name, PARLOR_HEALTH) ? &c->health
                                            : NULL;
}

static const parlor_option options[] = {
    {"site", "URL", NULL, NULL, "serve: the page's public address, for links that add a device", 0},
    {"max-registrations", "N", NULL, "30", "serve: new accounts an hour from one address", 0},
    {"max-guesses", "N", NULL, "20", "serve: wrong keys in ten minutes from one address", 0},
    {0},
};

static const parlor_service service = {
    .flags = PARLOR_SERVICE_LATE,
    .start = start,
    .event = on_event,
    .stop = stop,
    .command = commands_run,
    .described = club_commands,
    .extension = extension,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "club", .version = PARLOR_VERSION,
              .summary = "gives a host accounts, ratings, races and a daily game",
              .options = options, .service = &service);
