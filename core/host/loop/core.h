/* One run of the program: its loop and all that lives on it. This is the lowest layer of the host.
 * The layers above keep their lists here, and ask for a turn when there is something to do. */
#ifndef HOST_CORE_H
#define HOST_CORE_H

#include "host/loop/clock.h"
#include "host/loop/jobs.h"
#include "host/loop/limits.h"
#include "match/computers.h"

#include <parlor/coaching.h>
#include <parlor/hosting.h>
#include <parlor/sql.h>
#include <parlor/vitals.h>

typedef struct table table;
typedef struct service service;
TAILQ_HEAD(client_list, parlor_client);

typedef enum phase { STARTING, RUNNING, DRAINING, STOPPING, STOPPING_KEEPERS, CLOSED } phase;

typedef struct refusal_count {
    char code[32];
    uint64_t count;
} refusal_count;

typedef struct core {
    uv_loop_t loop;
    catalog *plugins;
    settings *settings;
    phase phase;
    int exit_status;
    host_clock clock;
    jobs jobs;
    computers computers;
    handles handles;
    uv_idle_t turn;
    uv_idle_cb take_turn;
    uv_signal_t signals[3];
    uv_timer_t patience; /* runs once a signal has come on the way out */
    bool has_abandoned;  /* a frontend, whose handles may never close */

    /* Set before any service starts. */
    char name[PARLOR_NAME];      /* of the local player */
    bool has_chosen_name;        /* else it is the login name */
    const parlor_plugin *wanted; /* the game that a service may resume */
    limits limits;
    double autoplay_speed;
    bool serving;
    bool lingers;
    bool input_taken;
    bool has_screen;
    bool keeps_scores;

    struct notice *notices;
    size_t notice_count;
    size_t notice_capacity;
    size_t notices_told;

    const parlor_host *calls; /* what each service's host is a copy of */
    parlor_log_reader log_reader;
    service **services;
    size_t service_count;
    size_t service_capacity;
    parlor_journal *journal; /* NULL, like the next four, unless a running service offers one */
    parlor_ledger *ledger;
    parlor_sql *sql;
    parlor_site *site_keeper;
    parlor_club *club;
    parlor_hosting hosting;
    parlor_coaching coaching;
    struct visitor *visitor; /* NULL without --bot */

    struct client_list clients;
    struct client_list runnable; /* have a command that can run */
    struct client_list costly;   /* likewise, but have had more than their share of the loop */
    struct client_list early;    /* came before a host's tables were back */
    struct client_list departed; /* disconnected, and freed once no delivery is under way */
    uint64_t clients_made;
    uint64_t skipped; /* events that slow watchers have missed */
    refusal_count refusals[64];
    parlor_vitals vitals;
    uv_timer_t health_timer;
    char reported_trouble[PARLOR_WORD]; /* "" while the operator's log has the host as healthy */

    table **tables; /* by slot; NULL where there is none */
    size_t table_capacity;
    size_t table_count; /* less those that it relays */
    size_t tables_storing;
    table *main; /* NULL when serving */
    TAILQ_HEAD(, table) changed;
    json_t *slots_by_token; /* of hosted tables, by the hashes of their seats' tokens */
    table **listed;         /* in the order of `list`; NULL once that may have changed */
    size_t listed_count;

    /* For one of the hosts of a site: see host/site. */
    struct site *site;
    parlor_peers *peers;
    void (*client_gone)(parlor_client *client);
    bool is_cut_off; /* from the database, so it may own no table */

    bool admits; /* clients' commands may run */
    struct restoration *restoration;
} core;

/* Asks for a turn: queued commands, changes, notices and the way out are all seen to there. */
void core_wake(core *c);

void core_quit(core *c);

/* The player behind hints, autoplay and review; or NULL. */
computer *core_coach(core *c, const setup *s, parlor_error *error);

#endif
