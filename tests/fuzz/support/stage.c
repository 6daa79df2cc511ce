#include "support/stage.h"

#include "host/host.h"
#include "host/kinds/local.h"
#include "host/loop/services.h"
#include "host/tables/play.h"
#include "kit/present/board.h"
#include "kit/present/sentence.h"
#include "protocol/follow.h"

#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 60000 };

typedef struct auditor {
    const parlor_host *host;
    follower *followers; /* by slot */
    size_t capacity;
} auditor;

/* Loading weights takes longer than most inputs do, so players pass from one core to the next. */
static computer *idle_players;

static void check_line(const parlor_event *event) {
    json_t *parsed = json_loadb(event->line, event->length, JSON_REJECT_DUPLICATES, NULL);
    REQUIRE_OF(event->line, parsed && str_equal(json_text_at(parsed, "event"), event->name));
    REQUIRE_OF(event->line, strcspn(event->line, "\n\033") == event->length - 1);
    json_decref(parsed);
}

static void check_telling(const parlor_event *event) {
    buffer text = {0};
    board_add_event(&text, event);
    sentence_add_event(&text, &(narrator){0}, event);
    REQUIRE_OF(buffer_text(&text), is_printable(buffer_text(&text)));
    buffer_free(&text);
}

void check_event(const parlor_event *event) {
    REQUIRE_OF(event->text, is_printable(event->text));
    if (event->line)
        check_line(event);
    if (parlor_event_has_position(event))
        check_telling(event);
    for (int seat = 0; event->table && seat < PARLOR_MAX_SEATS; seat++)
        REQUIRE(is_printable(event->table->seats[seat].name));
    REQUIRE(!event->table ||
            (is_printable(event->table->name) && is_printable(event->table->note)));
}

static void audit(void *instance, const parlor_event *event) {
    auditor *a = instance;
    REQUIRE_OF(event->text, is_printable(event->text));
    if (event->type == PARLOR_EVENT_ADDRESS) {
        stage *s = CONTAINER_OF(((const service *)a->host)->core->settings, stage, settings);
        PRINT(s->site, "%s", event->text);
    }
    if (!event->table)
        return;
    a->followers = mem_grow(a->followers, &a->capacity, event->table->slot, sizeof(follower));
    follower *f = &a->followers[event->table->slot];
    f->plugins = fuzz_plugins();
    parlor_error error;
    if (event->log_line && !event->table->timeline)
        REQUIRE_OF(str_format("%s%s", event->log_line, error.message),
                   follow_line(f, event->log_line, strlen(event->log_line), &error) >= 0);
    if (event->type == PARLOR_EVENT_CLOSE) {
        follower_free(f);
        *f = (follower){0};
    }
}

static int start_auditor(const parlor_host *host, void **instance, parlor_error *error) {
    auditor *a = *instance = mem_alloc(1, sizeof *a);
    a->host = host;
    return 0;
}

static void stop_auditor(void *instance) {
    auditor *a = instance;
    for (size_t i = 0; i < a->capacity; i++)
        follower_free(&a->followers[i]);
    a->host->stopped(a->host);
    free(a->followers);
    free(a);
}

static const parlor_plugin auditor_plugin = {
    .kind = PARLOR_SERVICE,
    .name = "auditor",
    .service = &(const parlor_service){.flags = PARLOR_SERVICE_KEEPER,
                                       .start = start_auditor,
                                       .event = audit,
                                       .stop = stop_auditor},
};

static void beat(uv_timer_t *timer) {
}

void stage_open(stage *s, bool serving) {
    settings_open(&s->settings);
    settings_set_flag(&s->settings, "no-scores", "on");
    settings_set_flag(&s->settings, "max-tables", "4");
    settings_set_flag(&s->settings, "max-tables-per-connection", "3");
    settings_set_flag(&s->settings, "http", "127.0.0.1:0");
    core *c = s->core = host_open(fuzz_plugins(), &s->settings, serving);
    parlor_error error;
    REQUIRE(limits_read(&c->limits, &s->settings, &error) == 0);
    PRINT(c->name, "ada");
    c->lingers = true;
    c->computers = fuzz_computers();
    c->computers.first = idle_players;
    idle_players = NULL;
    c->main = serving ? NULL : table_open(c, &local_kind, PARLOR_LOCAL_TABLE);
    REQUIRE(service_start(service_enlist(c, &auditor_plugin), &error) == 0);
    handles_timer(&c->handles, &s->heartbeat, s);
    uv_timer_start(&s->heartbeat, beat, 1, 1);
}

void stage_start(stage *s, const char *service_name) {
    parlor_error error;
    REQUIRE_OF(error.message,
               service_start(service_enlist(s->core, fuzz_plugin(service_name)), &error) == 0);
}

static const char *first_options(const void *user, const char *name) {
    return str_equal(name, "seed") ? "7" : str_equal(name, "size") ? "3" : NULL;
}

void stage_begin_game(stage *s) {
    plan first;
    parlor_error error;
    host_greet_clients(s->core);
    REQUIRE(plan_game(s->core, &first, fuzz_plugin("2048"), first_options, NULL, &error) == 0);
    play_begin(s->core->main, &first);
}

void stage_turn(stage *s, int64_t began) {
    REQUIRE(unix_milliseconds() - began < PATIENCE_MILLISECONDS);
    s->core->phase = MAX(s->core->phase, RUNNING);
    uv_run(&s->core->loop, UV_RUN_ONCE);
}

int stage_close(stage *s) {
    core_quit(s->core);
    TURN_UNTIL(s, !uv_loop_alive(&s->core->loop));
    if (!idle_players) {
        idle_players = s->core->computers.first;
        s->core->computers.first = NULL;
    }
    int status = host_run(s->core);
    settings_free(&s->settings);
    return status;
}

void close_abruptly(int fd) {
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1}, sizeof(struct linger));
    close(fd);
}
