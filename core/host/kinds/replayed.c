#include "host/kinds/replayed.h"

#include "host/clients/reply.h"
#include "host/loop/notices.h"
#include "host/loop/services.h"
#include "host/tables/attendance.h"
#include "host/tables/closing.h"
#include "host/tables/playback.h"
#include "protocol/foreign.h"

#include <unistd.h>

int source_start(const parlor_plugin *source, table *fed, const char *argument, int descriptor,
                 parlor_error *error) {
    service *s = fed->playback->source = service_enlist(fed->core, source);
    s->fed = fed;
    s->source_of = &fed->playback->source;
    s->host.table = &fed->shown;
    s->host.argument = s->argument = str_copy(argument);
    s->host.descriptor = descriptor;
    return service_start(s, error);
}

int replayed_for_client(parlor_client *client, const char *title, int fd, parlor_error *error) {
    core *c = client->core;
    const parlor_plugin *source = catalog_find(c->plugins, "replay", PARLOR_SERVICE, error);
    bool full = c->table_count >= c->limits.tables || c->phase > RUNNING;
    if (full)
        set_error(error, "the host has no room for another table");
    if (!source || full) {
        close(fd);
        return full ? PARLOR_EFULL : PARLOR_EFAIL;
    }
    const parlor_importer *importer = foreign_importer(c->plugins, fd, 0);
    foreign_game game = {.fd = fd};
    int warned = importer ? foreign_convert(c->plugins, importer, title, fd, client_name(client),
                                            &game, error)
                          : 0;
    if (warned < 0)
        return PARLOR_EFAIL;
    table *t = table_open(c, &replayed_kind, "replay");
    playback_open(t, 1);
    if (warned)
        table_set_note(t, error->message);
    if (source_start(source, t, title, game.fd, error) < 0) {
        table_close(t);
        return PARLOR_EFAIL;
    }
    client_move(client, t);
    return 0;
}

void replayed_rewind(parlor_client *client) {
    const tape *played = &client->table->tape;
    table *t = table_open(client->core, &replayed_kind, client->table->name);
    tape_copy(played, 0, played->length, &t->tape);
    playback_open(t, 1);
    client_move(client, t);
    playback_show_finished(t);
}

void replayed_show(parlor_client *client, const char *name, tape *recorded, bool at_once) {
    table *t = table_open(client->core, &replayed_kind, name);
    t->tape = *recorded;
    *recorded = (tape){0};
    playback_open(t, at_once ? 0 : 1);
    client_move(client, t);
    playback_pause(t, !at_once);
    if (!at_once)
        playback_show_start(t);
    playback_complete(t);
}

int replayed_feed(table *t, const char *line, size_t length, parlor_error *error) {
    int status = follow_line(&t->playback->follower, line, length, error);
    if (status >= 0)
        playback_take(t, (followed)status);
    return MIN(status, 0);
}

/* If there is nothing to show, they go back to where they came from. */
static void tell_viewers(table *t, const char *trouble) {
    table_set_note(t, trouble);
    for (parlor_client *client = TAILQ_FIRST(&t->clients), *next; client; client = next) {
        next = TAILQ_NEXT(client, at_table);
        if (!t->tape.length) {
            client_move(client, t->core->main);
            client_refresh(client);
        }
        reply_error(client, "bad-log", "%s", trouble);
    }
}

void replayed_finish(table *t, const char *trouble) {
    if (trouble && t == t->core->main)
        notice_failure(t->core, trouble);
    else if (trouble)
        tell_viewers(t, trouble);
    playback_complete(t);
}

/* Someone who only watches may not steer what the player sees. */
static uint32_t rights(const parlor_client *client) {
    const table *t = client->table;
    if (!client_plays(client))
        return t == t->core->main ? 0 : PARLOR_MAY_SEEK;
    uint32_t granted = PARLOR_MAY_SEEK | (t->core->main ? PARLOR_MAY_TAKE_OVER : 0);
    if (t->core->serving && !t->match.setup.seed_known) /* the game may still go on */
        return granted;
    if (t->shown.game && !t->shown.timeline->live)
        return granted | PARLOR_MAY_REVIEW | PARLOR_MAY_HINT;
    return granted | rights_when_ended(t);
}

const table_kind replayed_kind = {.rights = rights,
                                  .holds_changed = playback_schedule,
                                  .halt = playback_halt,
                                  .close = playback_close};
