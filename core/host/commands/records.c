/* Commands that ask the ledger: past games and scores. It is asked, and the reply made, off the
 * loop. */
#include "host/commands/commands.h"
#include "host/kinds/replayed.h"
#include "host/lobby/daily.h"
#include "host/tables/best.h"
#include "kit/base/days.h"
#include "kit/base/text.h"
#include "kit/disk/logs.h"
#include "kit/present/standings.h"
#include "match/id.h"
#include "protocol/listed_log.h"
#include "protocol/record.h"
#include "protocol/score_list.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LISTED = 200, LEADERBOARD_ROWS = 10 };

typedef struct enquiry {
    job job;
    core *core;
    parlor_request *request;
    const char *name; /* of the reply */
    char operand[PARLOR_MAX_COMMAND];
    buffer line, text;
    const char *notice; /* on how games are kept, or NULL; none can then be continued */
    bool at_club;
    int fd; /* of a log to replay */
    int status;
    parlor_error error;
} enquiry;

/* What a list of past games has to say if the games of this run are not kept in the usual way. */
static const char *keeping_notice(const core *c) {
    if (settings_get(c->settings, "log"))
        return "Parlor was told to write all games to one file, so they can be replayed but not "
               "continued.";
    if (c->journal)
        return NULL;
    return settings_flag(c->settings, "no-log")
               ? "Parlor was started with --no-log, so the games that you play now are not kept."
               : "Parlor cannot save games at present, so those that you play now are not kept.";
}

static void enquire(parlor_client *client, const char *name, const char *operand,
                    void (*work)(job *j), void (*done)(job *j)) {
    enquiry *e = mem_alloc(1, sizeof *e);
    e->job = (job){.work = work, .done = done, .lane = LANE_STORAGE};
    e->core = client->core;
    e->name = name;
    e->at_club = e->core->club != NULL;
    e->notice = keeping_notice(e->core);
    PRINT(e->operand, "%s", operand);
    e->fd = e->status = FAIL(&e->error, "the question was called off");
    e->request = request_open(client);
    e->request->job = &e->job;
    job_start(&e->core->jobs, &e->job);
}

/* The cause may name a file, which is no business of a guest's. */
static void on_answered(job *j) {
    enquiry *e = (enquiry *)j;
    parlor_client *client = request_close(e->request);
    if (client && e->status >= 0)
        reply_ready_made(client, e->name, &e->line, &e->text);
    else if (client)
        reply_error(client, "unavailable", "%s",
                    e->core->serving ? "the host cannot read its records now" : e->error.message);
    buffer_free(&e->line);
    buffer_free(&e->text);
}

static void read_scores(job *j) {
    enquiry *e = (enquiry *)j;
    score_list list = {.ledger = e->core->ledger,
                       .search = {.game = *e->operand ? e->operand : NULL,
                                  .most = e->core->serving ? LEADERBOARD_ROWS : 0,
                                  .patience = PARLOR_SOON},
                       .at_club = e->at_club};
    buffer_add(&list.out, "{\"event\":\"scores\",\"scores\":");
    e->status = score_list_add_json(&list, &e->error);
    buffer_add(&list.out, "}\n");
    e->line = list.out;
    list.out = (buffer){0};
    if (e->status >= 0)
        e->status = score_list_add_text(&list, &e->error);
    e->text = list.out;
}

void command_scores(parlor_client *client, char *rest) {
    text_lower(rest);
    if (client->core->keeps_scores)
        enquire(client, "scores", rest, read_scores, on_answered);
    else
        reply_error(client, "unavailable", "no scores are kept, because of --no-scores");
}

/* The table's own lookup went first, and this waits behind it in the lane. */
static void wait_for_best(job *j) {
}

static void on_best(job *j) {
    parlor_client *client = request_close(((enquiry *)j)->request);
    int64_t best = client && client->table ? best_known(client->table) : -1;
    char text[64];
    PRINT(text, "Your best is %" PRId64 ".", best);
    if (best >= 0)
        client_reply(client, json_pack("{ss sI}", "event", "best", "best", (json_int_t)best), text);
    else if (client)
        reply_error(client, "unavailable", "no best score is kept for this game");
}

void command_best(parlor_client *client, char *rest) {
    enquire(client, "best", "", wait_for_best, on_best);
}

void command_standings(parlor_client *client, char *rest) {
    core *c = client->core;
    char *which_day = standings_after_daily(rest);
    int day;
    const char *game;
    parlor_error error;
    if (c->serving) {
        reply_error(client, "unavailable", "this host has no races and no daily game");
    } else if (!which_day) {
        reply_error(client, "bad-option", "races are on hosts; here there is `standings daily`");
    } else if (standings_read_day(which_day, day_of(clock_date(&c->clock)), &day, &game, &error) <
                   0 ||
               (game && !catalog_find(c->plugins, game, PARLOR_GAME, &error))) {
        reply_error(client, "bad-option", "%s", error.message);
    } else {
        json_t *standings = daily_standings(c, day, game);
        client_reply(client, standings, json_text_at(standings, "message"));
    }
}

typedef struct history {
    catalog *plugins;
    json_t *logs;
    buffer *text;
    bool may_continue;
} history;

/* Readers of this reply know an unfinished game by a word, and a log by its name in its folder. */
static bool add_game(void *user, const parlor_record *r) {
    history *h = user;
    json_t *entry = record_as_json(r);
    bool in_folder = strncmp(r->log, LOCAL_LOGS "/", sizeof LOCAL_LOGS) == 0;
    json_put(entry, "log", json_safe_string(r->log + (in_folder ? sizeof LOCAL_LOGS : 0)));
    if (!*r->result)
        json_put(entry, "result", json_string("unfinished"));
    json_put(entry, "seat", json_integer(r->own_seat));
    if (!h->may_continue)
        json_object_del(entry, "continuable");
    if (!r->scored)
        json_object_del(entry, "score");
    json_array_append_new(h->logs, entry);
    buffer_add(h->text, h->text->length ? "\n" : "");
    record_add_line(h->text, h->plugins, r);
    return true;
}

static void read_history(job *j) {
    enquiry *e = (enquiry *)j;
    parlor_ledger *ledger = e->core->ledger;
    parlor_search search = {.flags = PARLOR_FIND_LOCAL | PARLOR_FIND_BEGUN | PARLOR_FIND_LOGGED,
                            .most = MOST_LISTED,
                            .patience = PARLOR_SOON};
    history h = {e->core->plugins, json_array(), &e->text, !e->notice};
    e->status = ledger->games(ledger, &search, add_game, &h, &e->error);
    if (e->notice || !e->text.length)
        buffer_join(&e->text, "\n", e->notice ? e->notice : "No games yet.");
    json_add_line(&e->line,
                  json_pack("{ss so ss*}", "event", "history", "logs", h.logs, "notice", e->notice),
                  0);
}

void command_history(parlor_client *client, char *rest) {
    enquire(client, "history", "", read_history, on_answered);
}

/* A browser may have asked, so the cause is told without the path that comes before it. */
static void hide_path(enquiry *e) {
    const char *cause = strrchr(e->error.message, ':');
    if (e->fd < 0 && cause && strchr(e->error.message, '/'))
        set_error(&e->error, "the log of that game cannot be opened%s", cause);
}

static void open_log(job *j) {
    enquiry *e = (enquiry *)j;
    const core *c = e->core;
    const char *folder = c->settings->data_folder;
    if (id_is_sound(e->operand)) {
        e->fd = log_open_listed(c->ledger, c->plugins, folder,
                                (parlor_search){.id = e->operand, .patience = PARLOR_SOON}, NULL,
                                &e->error);
        return;
    }
    char *path = str_format("%s/" LOCAL_LOGS "/%s", folder, e->operand);
    e->fd = access(path, F_OK) < 0 && errno == ENOENT
                ? FAIL(&e->error, "there is no log %s; it may have been deleted", e->operand)
                : log_open(path, &e->error);
    free(path);
}

static void on_log_opened(job *j) {
    enquiry *e = (enquiry *)j;
    parlor_client *client = request_close(e->request);
    hide_path(e);
    if (!client && e->fd >= 0)
        close(e->fd);
    else if (client && e->fd >= 0 && replayed_for_client(client, e->operand, e->fd, &e->error) == 0)
        reply_ok(client, "Replaying; `leave` returns.");
    else if (client)
        reply_error(client, "unavailable", "%s", e->error.message);
}

void command_replay(parlor_client *client, char *rest) {
    bool is_name = !strchr(rest, '/') && str_ends_with(rest, LOG_ENDING);
    if (client->core->serving && !is_name) {
        past_show(client, rest, false);
        return;
    }
    if (!require_right(client, PARLOR_MAY_BROWSE))
        return;
    if (!is_name)
        text_lower(rest);
    if (client->core->settings->data_folder && (is_name || id_is_sound(rest)))
        enquire(client, "ok", rest, open_log, on_log_opened);
    else
        reply_error(client, "bad-option", "replay takes the id of a game; `history` lists them");
}
