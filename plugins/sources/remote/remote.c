/* Feeds a table from another host, passes commands on to it, and finds its way back to the same
 * account, table and seat when the link drops. errand.h describes its argument. */
#include "remote.h"

#include <stdlib.h>

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    remote *r = *instance = mem_alloc(1, sizeof *r);
    *r = (remote){.host = host,
                  .place = {.asked = "", .ticket = {.fd = -1}, .best = -1},
                  .retry_ms = FIRST_RETRY_MS,
                  .handles = {.loop = host->loop}};
    STAILQ_INIT(&r->unsent);
    STAILQ_INIT(&r->sent);
    STAILQ_INIT(&r->postponed);
    handles_timer(&r->handles, &r->retry, r);
    handles_timer(&r->handles, &r->poll, r);
    if (errand_parse(host->argument, &r->errand, &r->site, error) < 0)
        return PARLOR_EINVAL;
    r->opening = r->errand.opening;
    r->link = link_open(host->loop, &r->site, &hearing_callbacks, r, error);
    if (!r->link)
        return PARLOR_EFAIL;
    account_load(r);
    remote_dial_after(r, 0);
    return 0;
}

static void on_closed(void *instance) {
    remote *r = instance;
    const parlor_host *host = r->host;
    json_decref(r->tables);
    json_decref(r->known);
    json_decref(r->place.refused);
    json_decref(r->account.games);
    json_decref(r->account.with_endings);
    waiting_clear(&r->waiting);
    errand_free(&r->errand);
    buffer_free(&r->held);
    free(r);
    host->stopped(host);
}

static void stop(void *instance) {
    remote *r = instance;
    if (r->place.ticket.facts && *r->place.token)
        place_keep_ticket(r, NULL); /* the name may have changed */
    ticket_put_aside(&r->place.ticket);
    remote_hang_up(r);
    remote_give_up(r);
    if (r->link)
        link_close(r->link);
    handles_close(&r->handles, on_closed, r);
}

const parlor_service remote_service = {.start = start, .stop = stop, .relay = relay_command};
