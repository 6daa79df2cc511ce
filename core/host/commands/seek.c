/* Commands that move about in a recording. */
#include "host/commands/commands.h"
#include "host/tables/opponent.h"
#include "host/tables/playback.h"
#include "kit/base/text.h"

void command_pause(parlor_client *client, char *rest) {
    playback_pause(client->table, true);
    reply_ok(client, "Paused.");
}

void command_play(parlor_client *client, char *rest) {
    reply_ok(client, "Playing.");
    playback_pause(client->table, false);
}

void command_speed(parlor_client *client, char *rest) {
    double speed;
    parlor_error error;
    if (speed_parse(rest, &speed, &error) < 0) {
        reply_error(client, "bad-option", "%s", error.message);
        return;
    }
    reply_ok(client, "Speed set.");
    table *t = client->table;
    if (t->shown.timeline) {
        playback_set_speed(t, speed);
        return;
    }
    t->shown.autoplay_speed = speed;
    table_changed(t);
    if (t->shown.autoplaying)
        opponent_consider(t);
}

static bool position_parse(const parlor_timeline *timeline, const char *text, size_t *position) {
    size_t last = timeline->length - 1;
    uint64_t number = str_equal(text, "end") ? last : 0;
    bool relative = text[0] == '+' || text[0] == '-';
    if (!str_equal(text, "start") && !str_equal(text, "end") &&
        !parse_number(text + relative, &number))
        return false;
    number = MIN(number, last);
    if (relative)
        number = text[0] == '+' ? timeline->position + number
                                : timeline->position - MIN(number, timeline->position);
    *position = MIN(number, last);
    return true;
}

void command_seek(parlor_client *client, char *rest) {
    table *t = client->table;
    const parlor_timeline *timeline = t->shown.timeline;
    if ((client->flags & PARLOR_CLIENT_PATIENT) && !t->kind->relay && !timeline->complete) {
        client_repeat(client); /* a script means the end of the log, not of what has been read */
        client_enqueue(client, &t->waiting);
        return;
    }
    if (!t->tape.length && !require_game(client))
        return;
    size_t position;
    text_lower(rest);
    if (!position_parse(timeline, rest, &position)) {
        reply_error(client, "bad-option", "seek takes N, +N, -N, start or end; not '%.40s'", rest);
        return;
    }
    /* Stepping is for looking closely; a live table runs only at its newest event. */
    bool stepping = rest[0] == '+' || rest[0] == '-';
    playback_pause(client->table,
                   timeline->live ? position + 1 < timeline->length : stepping || timeline->paused);
    playback_seek(client->table, position);
}
