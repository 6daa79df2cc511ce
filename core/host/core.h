/* One run of the program: its loop, services, tables and clients, and the one way out. */
#ifndef HOST_CORE_H
#define HOST_CORE_H

#include "host/limits.h"
#include "kit/io/handles.h"
#include "match/computers.h"

#include <parlor/service.h>
#include <sys/queue.h>

typedef struct job job;
typedef struct table table;
typedef struct service service;
TAILQ_HEAD(client_list, parlor_client);

typedef enum phase { STARTING, RUNNING, DRAINING, STOPPING, STOPPING_KEEPERS, CLOSED } phase;

typedef struct notice {
    parlor_event_type type; /* a warning or an address */
    char *text;
} notice;

typedef struct core {
    uv_loop_t loop;
    catalog *plugins;
    settings *settings;
    phase phase;
    int exit_status;

    /* Set before any service starts. */
    char name[PARLOR_NAME];      /* of the local player */
    const parlor_plugin *wanted; /* the game that may be resumed */
    limits limits;
    bool serving;
    bool lingers;
    bool input_taken;
    bool has_screen;

    service **services;
    size_t service_count;
    size_t service_capacity;

    table **tables; /* by slot; NULL where there is none */
    size_t table_capacity;
    size_t table_count;
    table *main; /* NULL when serving */
    TAILQ_HEAD(, table) changed;

    struct client_list runnable; /* have a command that can run */
    struct client_list departed; /* disconnected, and freed once no delivery is under way */

    uint64_t clients_made;
    uint64_t skipped; /* events that slow watchers have missed */
    uint64_t reports_dropped;

    double autoplay_speed;
    computers computers;
    TAILQ_HEAD(, job) waiting_jobs;
    TAILQ_HEAD(, job) running_jobs;
    size_t running_job_count;

    notice *notices;
    size_t notice_count;
    size_t notice_capacity;
    size_t notices_told;

    handles handles;
    uv_idle_t turn;
    uv_signal_t signals[3];
} core;

core *core_open(catalog *plugins, settings *s);

/* Runs the loop until the way out has been walked, frees the core and returns the exit status.
 * A start-up that failed calls core_fail and core_quit, and then comes here too. */
int core_run(core *c);

/* Asks for a turn: queued commands, changes, notices and the way out are all seen to there. */
void core_wake(core *c);

void core_quit(core *c);
void core_notify(core *c, parlor_event_type type, const char *text);
void core_fail(core *c, const char *text);

/* Delivers the notices that have come up; and at the very end, those that a screen had hidden. */
void notices_tell(core *c);
void notices_close(core *c);

/* When serving: a dated line on standard error about something notable. */
PRINTF_LIKE(2, 3) void core_report(core *c, const char *pattern, ...);

/* The player behind hints, autoplay and review; or NULL. */
computer *core_coach(core *c, const parlor_plugin *game, parlor_error *error);

/* Makes the local name the default, unless config.ini has one or no scores are kept. */
void core_remember_name(core *c);

/* Prints "parlor: TEXT" as one harmless line on standard error. */
void complain(const char *text);

#endif
