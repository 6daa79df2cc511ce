/* Commands for the person at this machine: their name and their past games. */
#include "host/commands.h"
#include "host/play.h"
#include "host/playback.h"
#include "kit/base/text.h"
#include "kit/io/logs.h"

#include <stdlib.h>
#include <string.h>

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
    core_remember_name(c);
    table *t = c->main;
    bool live = t->shown.game && !t->playback;
    bool untouched = live && !t->shown.ply && !t->shown.practice;
    PRINT(error.message, "You are %s%s.", rest,
          changed && live && !untouched ? " from the next game on" : "");
    reply_ok(client, error.message);
    if (changed && untouched)
        play_again_renamed(t);
}

void command_replay(parlor_client *client, char *rest) {
    core *c = client->core;
    if (!c->settings->data_folder || strchr(rest, '/') || !str_ends_with(rest, LOG_ENDING)) {
        reply_error(client, "bad-option", "replay takes the name of a log; `history` lists them");
        return;
    }
    char *folder = logs_folder(c->settings->data_folder);
    char *path = str_format("%s/%s", folder, rest);
    parlor_error error;
    int fd = log_open(path, &error);
    if (fd >= 0 && playback_for_client(client, rest, fd, &error) == 0)
        reply_ok(client, "Replaying; `leave` returns.");
    else
        reply_error(client, "unavailable", "%s", error.message);
    free(path);
    free(folder);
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
        playback_end(c->main);
        play_begin(c->main, &p);
    }
}
