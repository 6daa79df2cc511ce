/* A `parlor serve` with guests of every kind coming and going. */
#ifndef SUPPORT_CHURN_H
#define SUPPORT_CHURN_H

#include "support/test.h"

typedef struct churn {
    process *server;
    const char *address;
    const char *site;
    stream *monitor;
    size_t rounds;
    size_t connections; /* made so far */
} churn;

churn churn_open(void);

/* Over TCP, WebSocket and forms, guests play, watch, stall, drop out, rejoin and leave. */
void churn_round(churn *c);

/* Waits until no table or guest is left, and the host has at most that many descriptors. */
void churn_settle(const churn *c, size_t descriptors);

size_t churn_descriptors(const churn *c);

#endif
