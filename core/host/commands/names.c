/* Commands with which a client says who it is: `name`, `rename` and `bot`. */
#include "host/commands/commands.h"
#include "host/kinds/local.h"
#include "host/kinds/seats.h"
#include "host/loop/notices.h"
#include "host/tables/best.h"
#include "host/tables/keeping.h"
#include "host/tables/play.h"
#include "kit/base/text.h"

#include <inttypes.h>

static void remember_name(core *c) {
    settings *s = c->settings;
    parlor_error error;
    bool is_in_force = str_equal(json_text_at(s->remembered, "name"), c->name) &&
                       (s->remembered_is_newer || !json_object_get(s->config, "name"));
    if (c->keeps_scores && !is_in_force && settings_remember(s, "name", c->name, &error) < 0)
        notice_add(c, PARLOR_EVENT_WARNING, error.message);
}

void remember_name_flag(core *c) {
    if (settings_flag(c->settings, "name") && !json_object_get(c->settings->config, "name"))
        remember_name(c);
}

/* The same game, with the same seed, under the present name. */
static void begin_renamed(table *t) {
    const setup *last = &t->match.setup;
    plan p;
    parlor_error unused;
    if (plan_again(t->core, &p, last, &unused) < 0)
        return;
    p.setup.seed = last->seed;
    p.setup.seed_known = p.is_one_off = true;
    play_begin(t, &p);
}

#define NAMED "You are %s%s."
#define FROM_NEXT_GAME " from the next game on"

static void reply_named(parlor_client *client, const char *name, bool later) {
    char text[PARLOR_NAME + 64];
    PRINT(text, NAMED, name, later ? FROM_NEXT_GAME : "");
    reply_ok(client, text);
}

/* Results keep the names that they were stored under, so the counter "Best" is about to fall. */
static void reply_best_stays(parlor_client *client, const char *name, bool later,
                             const char *former, int64_t best) {
    char text[2 * PARLOR_NAME + 128];
    PRINT(text, NAMED " Your best score of %" PRId64 " stays under the name %s.", name,
          later ? FROM_NEXT_GAME : "", best, former);
    client_reply(client,
                 json_pack("{ss sI so}", "event", "ok", "former_best", (json_int_t)best, "message",
                           json_safe_string(text)),
                 text);
}

static void name_guest(parlor_client *client, const char *name, bool takes_game) {
    client_rename(client, name);
    table *t = client->table;
    int seat = client->seat;
    bool changed = seat >= 0 && !str_equal(t->shown.seats[seat].name, name);
    bool applied = changed && (takes_game || seats_is_first_name(t, seat, name)) &&
                   seats_rename(t, seat, name);
    reply_named(client, name, changed && !applied);
    if (applied)
        seats_announce(t);
}

/* To another host the login name looks like a chosen one, so it is told to pass the game on. */
static bool rename_elsewhere(parlor_client *client, const char *name) {
    const table *t = client->core->main;
    if (!t->kind->relay || client->table != t || match_game(&t->match)->seats > 1)
        return false;
    char command[PARLOR_NAME + PARLOR_WORD];
    PRINT(command, "rename %s", name);
    t->kind->relay(client, command);
    return true;
}

/* A first name is given to the game in play. A later one is not, or it would be a way out of a
 * loss. */
static void name_local_player(parlor_client *client, const char *name) {
    core *c = client->core;
    table *t = c->main;
    int seat = !t->shown.game           ? -1
               : t->kind == &local_kind ? setup_own_seat(&t->match.setup)
               : t->mirror.is_seated    ? t->mirror.seat
                                        : -1;
    bool changed = seat >= 0 && !str_equal(t->shown.seats[seat].name, name);
    bool is_own = changed && t->kind == &local_kind;
    bool untouched = is_own && !t->shown.ply && !t->shown.practice;
    bool is_first = changed && !c->has_chosen_name && str_equal(t->shown.seats[seat].name, c->name);
    char former[PARLOR_NAME];
    PRINT(former, "%s", is_own ? t->shown.seats[seat].name : "");
    int64_t best = is_own ? best_known(t) : -1;
    bool is_best_game = best > 0 && best == keeping_record(t)->best;
    PRINT(c->name, "%s", name);
    c->has_chosen_name = true;
    remember_name(c);
    bool applied =
        untouched ||
        (is_first && (is_own ? play_rename(t, seat, name) : rename_elsewhere(client, name)));
    if (best > 0 && !(applied && is_best_game))
        reply_best_stays(client, name, !applied, former, best);
    else
        reply_named(client, name, changed && !applied);
    if (untouched)
        begin_renamed(t);
}

void command_name(parlor_client *client, char *rest) {
    parlor_error error;
    if (name_check(rest, &error) < 0)
        reply_error(client, "bad-option", "%s", error.message);
    else if (*client->account)
        reply_named(client, client->name, false);
    else if (client->core->serving)
        name_guest(client, rest, false);
    else
        name_local_player(client, rest);
}

/* A game for one has no loss to get out of. */
void command_rename(parlor_client *client, char *rest) {
    parlor_error error;
    if (name_check(rest, &error) < 0)
        reply_error(client, "bad-option", "%s", error.message);
    else if (client->seat < 0 || seats_count(client->table) > 1 || *client->account)
        reply_error(client, "not-allowed", "rename is for a guest's game for one; try name");
    else
        name_guest(client, rest, true);
}

/* Later it would be a way to keep a loss from counting. */
void command_bot(parlor_client *client, char *rest) {
    if (!client->is_bot && (client->seat >= 0 || *client->account)) {
        reply_error(client, "not-allowed", "a bot says so before it sits down, and has no account");
        return;
    }
    client->is_bot = true;
    reply_ok(client, "You are marked as a bot, and your results stay off the leaderboards.");
}
