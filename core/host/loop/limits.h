/* What keeps one client from spoiling things for the others. */
#ifndef HOST_LIMITS_H
#define HOST_LIMITS_H

#include "host/loop/settings.h"

typedef struct limits {
    uint64_t connections;
    uint64_t per_address;
    uint64_t tables;
    uint64_t tables_per_connection;
    uint64_t tables_per_address;
    uint64_t commands_per_second;
    uint64_t hold_seconds;
    uint64_t idle_seconds;
    uint64_t opener_hold_seconds; /* at a table that still waits for its second player */

    uint64_t connection_count;
    json_t *by_address; /* connections from each */
} limits;

extern const parlor_option limit_options[];

/* Returns 0 or PARLOR_EINVAL. */
int limits_read(limits *l, const settings *s, parlor_error *error);
void limits_free(limits *l);

/* `peer` is "" for loopback, which only the total limits. Returns 0 or PARLOR_EFULL. */
int limits_admit(limits *l, const char *peer, parlor_error *error);
void limits_release(limits *l, const char *peer);

/* Counts a command against a client's allowance, which starts as 0. `now` is in milliseconds. */
bool limits_allow_command(const limits *l, double *allowance, uint64_t now);

#endif
