#include "cli/own_bot.h"

#include "cli/entrants.h"
#include "host/loop/services.h"
#include "host/loop/visitor.h"
#include "host/tables/table.h"
#include "kit/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { RETRY_MS = 250 };

static const json_t *bot_given(const cli *c, size_t *count) {
    const json_t *found = NULL;
    *count = 0;
    for (size_t i = 0; i < json_array_size(c->entrants); i++)
        if (json_object_get(json_array_get(c->entrants, i), "bot")) {
            found = json_array_get(c->entrants, i);
            ++*count;
        }
    return found;
}

int own_bot_check(cli *c, const char *rivals, parlor_error *error) {
    size_t count;
    bot_given(c, &count);
    if (count > 1)
        return INVALID(error, "one --bot plays here; `parlor arena` has bots meet each other");
    const char *refused = count ? rivals : BOT_FLAGS;
    for (char name[32]; choice_next(&refused, name, sizeof name);) {
        const parlor_plugin *owner;
        if (!settings_flag(&c->settings, name))
            continue;
        if (count)
            return INVALID(error, "--bot and --%s contradict each other; give one", name);
        if (cli_find_option(c, name, &owner) && !owner)
            return INVALID(error, "--%s is for a bot; add --bot COMMAND", name);
    }
    bot_terms unused;
    return count && entrants_bot_terms(c, &unused, error) < 0 ? PARLOR_EINVAL : (int)count;
}

const char *own_bot_name(const cli *c) {
    size_t count;
    const char *name = json_text_at(bot_given(c, &count), "name");
    return *name ? name : BOT;
}

void own_bot_bring(const cli *c, core *k, const parlor_plugin *game) {
    size_t count;
    const json_t *given = bot_given(c, &count);
    bot_terms terms;
    parlor_error unused;
    if (given && entrants_bot_terms(c, &terms, &unused) == 0)
        visitor_open(k, json_text_at(given, "bot"), terms, game ? own_bot_name(c) : k->name, game);
}

typedef struct agent {
    const parlor_host *host;
    core *core;
    handles handles;
    uv_timer_t retry;

    /* At another host: */
    parlor_client *client;
    bool has_asked;
    uint64_t asked_at;          /* the `seq` of the position that it was last asked about */
    char move[2 * PARLOR_WORD]; /* its answer, until the host has made it */
    bool is_leaving;
} agent;

static void submit(const agent *a, const char *command) {
    a->host->submit(a->client, command, strlen(command));
}

static void on_answer(void *user, parlor_move move, const char *trouble) {
    agent *a = user;
    const table *t = a->core->main;
    if (trouble) {
        a->host->fail(a->host, trouble);
        a->is_leaving = true;
        submit(a, "leave");
    } else if (t->shown.game && t->shown.seq == a->asked_at) {
        char name[PARLOR_WORD];
        match_game(&t->match)->name_move(&t->match.state, move, name);
        PRINT(a->move, "%s seq=%" PRIu64, name, a->asked_at);
        submit(a, a->move);
    }
}

/* A move that was refused, because the link was down or the host takes only so many a second. */
static void on_retry(uv_timer_t *timer) {
    const agent *a = timer->data;
    if (*a->move)
        submit(a, a->move);
}

static bool tells_of_leaving(const parlor_event *event) {
    json_t *reply = json_loadb(event->line, event->length, 0, NULL);
    bool has_left = json_is_string(json_object_get(reply, "left"));
    json_decref(reply);
    return has_left;
}

static void on_reply(void *user, const parlor_event *event) {
    agent *a = user;
    const char *reopening = a->host->setting(a->host, REOPENING_SETTING);
    if (event->type == PARLOR_EVENT_REPLY && reopening && !a->is_leaving &&
        tells_of_leaving(event)) {
        a->has_asked = false;
        a->move[0] = '\0';
        submit(a, reopening);
    }
    if (event->type == PARLOR_EVENT_READY && a->is_leaving && !a->host->lingers)
        a->host->quit(a->host);
    else if (event->type == PARLOR_EVENT_READY && *a->move)
        uv_timer_start(&a->retry, on_retry, RETRY_MS, 0);
}

/* Between two people, `new` offers a rematch, and the seat waits for whoever comes next. */
static void go_on_after_game(agent *a, const table *t) {
    bool is_racing = *t->match.setup.terms.race;
    const char *reopening = a->host->setting(a->host, REOPENING_SETTING);
    if (a->is_leaving)
        return;
    if (reopening && strncmp(reopening, "pair ", strlen("pair ")) == 0)
        submit(a, "leave");
    else if (str_equal(a->host->setting(a->host, "keep"), "on") && !is_racing)
        submit(a, "new");
    else if ((a->is_leaving = !a->host->lingers))
        submit(a, is_racing ? "ping" : "leave");
}

static void follow_host(agent *a, const table *t, const parlor_event *event) {
    if (a->has_asked && t->shown.seq == a->asked_at && event->type == PARLOR_EVENT_STATE)
        return;
    a->move[0] = '\0';
    uv_timer_stop(&a->retry);
    visitor_withdraw(a->core->visitor);
    a->has_asked = table_in_progress(t) && t->shown.standing.turn == t->mirror.seat;
    a->asked_at = t->shown.seq;
    if (a->has_asked)
        visitor_ask(a->core->visitor, &t->match, table_state_step(t), t->name, on_answer, a);
    else if (!table_in_progress(t))
        go_on_after_game(a, t);
}

static int seat_of_bot(const core *c, const table *t) {
    const setup *s = &t->match.setup;
    if (t->kind->relay)
        return t->mirror.is_seated ? t->mirror.seat : -1;
    if (s->game->game->seats == 1)
        return visitor_name(c, s->game) ? 0 : -1;
    return visitor_has_seat(c, s, 1 - setup_own_seat(s)) ? 1 - setup_own_seat(s) : -1;
}

static void on_event(void *instance, const parlor_event *event) {
    agent *a = instance;
    const table *t = a->core->main;
    if (event->table != &t->shown || !event->shared || !parlor_event_has_position(event) ||
        seat_of_bot(a->core, t) < 0)
        return;
    visitor_show(a->core->visitor, event, seat_of_bot(a->core, t));
    if (t->kind->relay)
        follow_host(a, t, event);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    agent *a = *instance = mem_alloc(1, sizeof *a);
    *a = (agent){.host = host, .core = ((const service *)host)->core, .handles.loop = host->loop};
    handles_timer(&a->handles, &a->retry, a);
    if (a->core->main->kind->relay) {
        a->client = host->connect(host, PARLOR_CLIENT_PLAYS | PARLOR_CLIENT_PATIENT, on_reply, a);
        a->client->is_bot = true;
    }
    return 0;
}

static void on_closed(void *instance) {
    const parlor_host *host = ((agent *)instance)->host;
    free(instance);
    host->stopped(host);
}

static void stop(void *instance) {
    agent *a = instance;
    visitor_withdraw(a->core->visitor);
    if (a->client)
        a->host->disconnect(a->client);
    handles_close(&a->handles, on_closed, a);
}

static const parlor_service calls = {.start = start, .event = on_event, .stop = stop};
const parlor_plugin own_bot_plugin = {.kind = PARLOR_SERVICE, .name = "own bot", .service = &calls};
