#include "host/loop/limits.h"

#include "kit/base/text.h"

#include <inttypes.h>

enum { BURST_MS = 4000 };

const parlor_option limit_options[] = {
    {"max-connections", "N", NULL, "16384", "connections in all", 0},
    {"max-per-address", "N", NULL, "64", "connections from one address, loopback aside", 0},
    {"max-tables", "N", NULL, "4096", "open tables", 0},
    {"max-tables-per-connection", "N", NULL, "8", "open tables that one connection has opened", 0},
    {"max-tables-per-address", "N", NULL, "64",
     "open tables that one address has opened, loopback aside", 0},
    {"max-commands", "N", NULL, "500", "commands a second from one connection", 0},
    {"hold", "SECONDS", NULL, "60", "how long a dropped player's seat is held", 0},
    {"idle-table", "SECONDS", NULL, "900", "how long a table stays open without a move", 0},
    {0},
};

int limits_read(limits *l, const settings *s, parlor_error *error) {
    uint64_t *const fields[] = {
        &l->connections,           &l->per_address,        &l->tables,
        &l->tables_per_connection, &l->tables_per_address, &l->commands_per_second,
        &l->hold_seconds,          &l->idle_seconds};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *value = settings_get(s, limit_options[i].name);
        if (number_option(limit_options[i].name, value ? value : limit_options[i].fallback, 1,
                          100000000, fields[i], error) < 0)
            return PARLOR_EINVAL;
    }
    /* A phone suspends the page while its owner sends the invitation, and nobody is kept waiting by
     * that. A hold that the operator has chosen is for every seat. */
    l->opener_hold_seconds =
        settings_get(s, "hold") ? l->hold_seconds : MAX(l->hold_seconds, l->idle_seconds);
    return 0;
}

void limits_free(limits *l) {
    json_decref(l->by_address);
}

int limits_admit(limits *l, const char *peer, parlor_error *error) {
    if (!l->by_address)
        l->by_address = json_object();
    int64_t from_peer = json_number_at(l->by_address, peer);
    if (l->connection_count >= l->connections) {
        set_error(error, "the host is full: it takes %" PRIu64 " connections", l->connections);
        return PARLOR_EFULL;
    }
    if (*peer && (uint64_t)from_peer >= l->per_address) {
        set_error(error, "the host takes %" PRIu64 " connections from one address", l->per_address);
        return PARLOR_EFULL;
    }
    json_put(l->by_address, peer, json_integer(from_peer + 1));
    l->connection_count++;
    return 0;
}

void limits_release(limits *l, const char *peer) {
    int64_t left = json_number_at(l->by_address, peer) - 1;
    if (left)
        json_put(l->by_address, peer, json_integer(left));
    else
        json_object_del(l->by_address, peer);
    l->connection_count--;
}

/* The allowance is the time by which the client's commands so far will have been paid for. */
bool limits_allow_command(const limits *l, double *allowance, uint64_t now) {
    double paid = MAX(*allowance, (double)now) + 1000.0 / (double)l->commands_per_second;
    if (paid > (double)now + BURST_MS)
        return false;
    *allowance = paid;
    return true;
}
