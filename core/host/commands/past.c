/* Commands that take an earlier game by its id: `chase`, and on a host `replay` and `watch`. */
#include "host/lobby/past.h"
#include "host/commands/commands.h"
#include "host/kinds/local.h"
#include "host/kinds/replayed.h"
#include "host/lobby/opening.h"
#include "host/site/owner/delegates.h"
#include "host/tables/pacer.h"
#include "host/tables/play.h"
#include "kit/base/text.h"
#include "match/id.h"

/* Returns the client that has asked, unless it has gone or has now been refused. */
static parlor_client *asker_of(parlor_request *request, const past_game *game) {
    parlor_client *client = request_close(request);
    if (client && game->status < 0)
        reply_error(client,
                    game->status == PARLOR_EINVAL     ? "no-game"
                    : game->status == PARLOR_EILLEGAL ? "not-allowed"
                                                      : "unavailable",
                    "%s", game->error.message);
    else if (client && client->core->phase > RUNNING)
        reply_error(client, "unavailable", "Parlor is stopping");
    else
        return client;
    return NULL;
}

static void show(parlor_request *request, past_game *game, bool at_once) {
    parlor_client *client = asker_of(request, game);
    if (!client)
        return;
    const parlor_record *r = &game->record;
    if (client->core->table_count >= client->core->limits.tables) {
        reply_error(client, "limit", "the host has no room for another table");
        return;
    }
    const char *text = r->voided
                           ? "Replaying a void game, which counts for nobody; `leave` returns."
                           : "Replaying; `leave` returns.";
    if (client->seat >= 0)
        command_away(client, "");
    if (client->delegate) { /* any host can show it, so the guest's own does */
        delegate_send_on(client, 0);
        return;
    }
    client_reply(client,
                 json_pack("{ss ss sb sb ss}", "event", "ok", "replay", r->id, "finished",
                           *r->result != 0, "void", r->voided, "message", text),
                 text);
    replayed_show(client, r->id, &game->tape, at_once);
}

static void on_fetched_to_replay(void *request, past_game *game) {
    show(request, game, false);
}

static void on_fetched_to_watch(void *request, past_game *game) {
    show(request, game, true);
}

void past_show(parlor_client *client, char *id, bool at_once) {
    text_lower(id);
    past_fetch(client->core, id, false, at_once ? on_fetched_to_watch : on_fetched_to_replay,
               request_open(client));
}

static int plan_chase(core *c, const past_game *game, plan *p, parlor_error *error) {
    match first = {0};
    tape_restore(&game->tape, 0, &first);
    const setup *s = &first.setup;
    int status = 0;
    if (match_game(&first)->seats > 1 || !game->record.scored)
        status = INVALID(error, "only a game for one with a score can be raced");
    else if (!s->seed_known || game->tape.entries[0].step.type != PARLOR_EVENT_START)
        status = INVALID(error, "the seed of that game is not known, so its tiles cannot be dealt");
    else if (!*game->record.result && !game->record.practice)
        status = INVALID(error, "that game can still go on, and a race would show its tiles");
    else
        status = plan_again(c, p, s, error);
    p->state = first.state;
    p->setup.terms = (parlor_terms){0};
    p->setup.seed = s->seed;
    p->setup.seed_known = p->practice = p->is_one_off = p->is_detour = true;
    id_draw(p->setup.id);
    match_free(&first);
    return status;
}

static void on_fetched_to_chase(void *request, past_game *game) {
    parlor_client *client = asker_of(request, game);
    if (!client)
        return;
    core *c = client->core;
    plan p;
    parlor_error error;
    if (plan_chase(c, game, &p, &error) < 0) {
        reply_error(client, "not-allowed", "%s", error.message);
    } else if (!c->serving && c->main->is_storing) {
        client_repeat(client);
    } else if (!c->serving) {
        if (client->table != c->main)
            client_move(client, c->main);
        local_claim_main(c);
        play_begin(c->main, &p);
        pacer_start(c->main, p.setup.id, &game->tape);
    } else if (opening_for(&client, 1, &p, false, &error) < 0) {
        reply_error(client, "limit", "%s", error.message);
    } else {
        pacer_start(client->table, p.setup.id, &game->tape);
    }
}

void command_chase(parlor_client *client, char *rest) {
    text_lower(rest);
    if (id_is_sound(rest))
        past_fetch(client->core, rest, false, on_fetched_to_chase, request_open(client));
    else
        reply_error(client, "bad-option", "chase takes the id of an earlier game");
}
