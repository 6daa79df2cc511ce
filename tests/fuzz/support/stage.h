/* A real core in this process, turned by hand. A service of ours holds every event to what the ABI
 * promises, and every line that is meant for a log to the rules. */
#ifndef FUZZ_STAGE_H
#define FUZZ_STAGE_H

#include "host/tables/attendance.h"
#include "support/fuzz.h"

typedef struct stage {
    settings settings;
    core *core;
    uv_timer_t heartbeat;
    char site[64]; /* the latest address that a service has announced */
} stage;

/* Local play has a table, but no game yet. */
void stage_open(stage *s, bool serving);

void stage_start(stage *s, const char *service_name);
void stage_begin_game(stage *s);

/* Runs one turn of the loop, waiting a moment for work. Fails if `began` is long ago. */
void stage_turn(stage *s, int64_t began);

#define TURN_UNTIL(s, condition)                                                                   \
    for (int64_t began = unix_milliseconds(); !(condition);)                                       \
    stage_turn(s, began)

/* Walks the way out, and returns the exit status. */
int stage_close(stage *s);

/* For listeners. */
void check_event(const parlor_event *event);

/* A socket that leaves no port waiting once it is closed. */
void close_abruptly(int fd);

#endif
