#include "link/link.h"

#include "link/wire.h"

#include <parlor/service.h>
#include <stdlib.h>

enum {
    DIAL_MS = 5000,
    WEB_DIAL_MS = 10000, /* TLS and the upgrade take several round trips more */
    SILENCE_MS = 45000,  /* a host pings an idle socket well within this */
};

struct host_link {
    const site *to;
    const link_callbacks *callbacks;
    void *user;
    wire *wire;
    uv_getaddrinfo_t *lookup; /* while one is under way; it frees itself */
    struct addrinfo *addresses;
    const struct addrinfo *next_address;
    uv_timer_t timer;
    bool connected;
    parlor_error failure; /* of the attempts so far, the one that tells most */
    bool refused;
    lines input;
};

void link_drop(host_link *l) {
    if (l->lookup) {
        l->lookup->data = NULL;
        uv_cancel((uv_req_t *)l->lookup);
    }
    l->lookup = NULL;
    uv_freeaddrinfo(l->addresses);
    l->next_address = l->addresses = NULL;
    l->connected = false;
    uv_timer_stop(&l->timer);
    wire_cut(l->wire);
}

static void lose(host_link *l, const char *cause, bool refused) {
    link_drop(l);
    l->callbacks->lost(l->user, cause, refused);
}

static void dial_next(uv_timer_t *timer);

static void give_up_address(host_link *l, const char *cause, bool refused) {
    if (refused || !l->refused)
        set_error(&l->failure, "%s", cause);
    l->refused |= refused;
    wire_cut(l->wire);
    uv_timer_start(&l->timer, dial_next, 0, 0);
}

static void on_dial_too_long(uv_timer_t *timer) {
    give_up_address(timer->data, uv_strerror(UV_ETIMEDOUT), false);
}

static void dial_next(uv_timer_t *timer) {
    host_link *l = timer->data;
    const struct addrinfo *place = l->next_address;
    if (!place) {
        lose(l, l->failure.message, l->refused);
        return;
    }
    l->next_address = place->ai_next;
    uv_timer_start(&l->timer, on_dial_too_long, l->to->on_web ? WEB_DIAL_MS : DIAL_MS, 0);
    wire_connect(l->wire, place);
}

static void on_looked_up(uv_getaddrinfo_t *lookup, int status, struct addrinfo *addresses) {
    host_link *l = lookup->data;
    free(lookup);
    if (!l) {
        uv_freeaddrinfo(addresses);
        return;
    }
    l->lookup = NULL;
    l->next_address = l->addresses = addresses;
    give_up_address(l, status < 0 ? uv_strerror(status) : "it has no address", false);
}

void link_dial(host_link *l) {
    lines_free(&l->input);
    l->input = (lines){.limit = PARLOR_MAX_LINE};
    l->refused = false;
    l->lookup = mem_alloc(1, sizeof *l->lookup);
    l->lookup->data = l;
    int status =
        uv_getaddrinfo(l->timer.loop, l->lookup, on_looked_up, l->to->address.host,
                       l->to->address.port, &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    if (status < 0)
        on_looked_up(l->lookup, status, NULL);
}

static void on_silence(uv_timer_t *timer) {
    lose(timer->data, "the host has gone silent", false);
}

static void on_connected(void *user) {
    host_link *l = user;
    l->connected = true;
    uv_timer_start(&l->timer, on_silence, SILENCE_MS, 0);
}

static void on_received(void *user, const char *bytes, size_t length) {
    host_link *l = user;
    uv_timer_start(&l->timer, on_silence, SILENCE_MS, 0);
    lines_add(&l->input, bytes, length);
    for (line next; l->connected && lines_next(&l->input, &next);)
        l->callbacks->received(l->user, &next);
}

static void on_broke(void *user, const char *cause, bool refused) {
    host_link *l = user;
    if (l->connected)
        lose(l, cause, refused);
    else
        give_up_address(l, cause, refused);
}

host_link *link_open(uv_loop_t *loop, const site *to, const link_callbacks *callbacks, void *user,
                     parlor_error *error) {
    static const wire_callbacks from_wire = {on_connected, on_received, on_broke};
    host_link *l = mem_alloc(1, sizeof *l);
    *l = (host_link){.to = to, .callbacks = callbacks, .user = user};
    l->wire = wire_open(loop, to, &from_wire, l, error);
    if (!l->wire) {
        free(l);
        return NULL;
    }
    uv_timer_init(loop, &l->timer);
    l->timer.data = l;
    return l;
}

void link_send(host_link *l, const char *text) {
    if (l->connected)
        wire_send(l->wire, text);
}

static void on_closed(uv_handle_t *timer) {
    free(timer->data);
}

void link_close(host_link *l) {
    link_drop(l);
    wire_close(l->wire);
    lines_free(&l->input);
    uv_close((uv_handle_t *)&l->timer, on_closed);
}
