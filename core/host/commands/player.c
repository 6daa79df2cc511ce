/* Commands about who plays, and about going on with a game that was played before. */
#include "host/commands/commands.h"
#include "host/kinds/local.h"
#include "host/lobby/resuming.h"
#include "host/lobby/waking.h"
#include "host/loop/notices.h"
#include "host/tables/play.h"
#include "kit/base/text.h"

void remember_local_name(core *c) {
    settings *s = c->settings;
    parlor_error error;
    if (c->keeps_scores && !json_object_get(s->config, "name") &&
        !str_equal(json_text_at(s->remembered, "name"), c->name) &&
        settings_remember(s, "name", c->name, &error) < 0)
        notice_add(c, PARLOR_EVENT_WARNING, error.message);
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

void command_name(parlor_client *client, char *rest) {
    core *c = client->core;
    parlor_error error;
    if (name_check(rest, &error) < 0) {
        reply_error(client, "bad-option", "%s", error.message);
        return;
    }
    if (c->serving) {
        client_rename(client, rest);
        PRINT(error.message, "You are %s%s.", rest,
              client->seat < 0 ? "" : " from the next game on");
        reply_ok(client, error.message);
        return;
    }
    bool changed = !str_equal(c->name, rest);
    PRINT(c->name, "%s", rest);
    remember_local_name(c);
    table *t = c->main;
    bool live = t->shown.game && !t->shown.timeline;
    bool untouched = live && !t->shown.ply && !t->shown.practice;
    PRINT(error.message, "You are %s%s.", rest,
          changed && live && !untouched ? " from the next game on" : "");
    reply_ok(client, error.message);
    if (changed && untouched)
        begin_renamed(t);
}

static void continue_as_guest(parlor_client *client, const char *rest) {
    if (*rest)
        reply_error(client, "bad-option", "on a host, a game is taken back with `rejoin TOKEN`");
    else if (client->sleeping_token)
        waking_rejoin(client, client->sleeping_token);
    else
        reply_error(client, "no-game", "no game of yours has gone to sleep; try `rejoin TOKEN`");
}

void command_continue(parlor_client *client, char *rest) {
    core *c = client->core;
    if (c->serving) {
        continue_as_guest(client, rest);
        return;
    }
    parlor_error error;
    text_lower(rest);
    bool in_play = *rest && c->main->kind == &local_kind && table_in_progress(c->main) &&
                   str_equal(rest, c->main->shown.id);
    int status = in_play ? 0 : resuming_by_id(c, rest, &error);
    if (status < 0) {
        reply_error(client, status == PARLOR_EINVAL ? "bad-option" : "unavailable", "%s",
                    error.message);
    } else if (in_play || client->table != c->main) {
        client_move(client, c->main);
        client_refresh(client);
    }
}

void command_takeover(parlor_client *client, char *rest) {
    if (!require_game(client))
        return;
    core *c = client->core;
    const match *shown = &client->table->match;
    plan p;
    parlor_error error;
    if (match_game(shown)->standing(&shown->state).turn < 0) {
        reply_error(client, "game-over", "the game has ended here; step back to take over");
    } else if (plan_takeover(c, &p, shown, &error) < 0) {
        reply_error(client, "bad-option", "%s", error.message);
    } else {
        if (client->table != c->main)
            client_move(client, c->main);
        local_claim_main(c);
        play_begin(c->main, &p);
    }
}
