/* One question to a computer player, about a copy of a match, answered off the loop. */
#ifndef HOST_THOUGHT_H
#define HOST_THOUGHT_H

#include "host/loop/core.h"

typedef struct thought {
    job job;
    computer *computer;
    match match;
    void *user;
    int status;
    parlor_ranking ranking;
    parlor_insight insight;
    parlor_error error;
} thought;

/* An opponent's move is `urgent`, since a game waits for it. */
thought *thought_start(core *c, computer *player, const match *m, bool urgent, void (*done)(job *j),
                       void *user);

#endif
