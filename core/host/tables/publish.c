#include "host/tables/publish.h"

#include "host/loop/services.h"
#include "host/tables/keeping.h"
#include "protocol/encode.h"

#include <string.h>

static void show_seats(table *t) {
    const setup *s = &t->match.setup;
    t->shown.seats[0] = t->shown.seats[1] = (parlor_seat){0};
    for (int i = 0; i < s->game->game->seats; i++) {
        parlor_seat *seat = &t->shown.seats[i];
        PRINT(seat->name, "%s", s->players[i]);
        seat->presence = setup_computer(s, i)                          ? PARLOR_COMPUTER
                         : i == setup_own_seat(s) || t->shown.timeline ? PARLOR_PRESENT
                                                                       : PARLOR_SHARED;
    }
}

/* In a recording they stand still. */
static void show_clocks(table *t, const step *s) {
    const parlor_timeline *timeline = t->shown.timeline;
    bool is_now = !timeline || (timeline->live && timeline->position + 1 >= timeline->length);
    int ticking = is_now ? match_ticking(&t->match) : PARLOR_NOBODY;
    if (s->type != PARLOR_EVENT_STATE || ticking != t->shown.ticking)
        t->clock_since = (int64_t)clock_now(&t->core->clock);
    t->shown.ticking = ticking;
}

static void show_position(table *t, const step *s) {
    const match *m = &t->match;
    parlor_table *shown = &t->shown;
    if (shown->game != m->setup.game) {
        shown->counter_count = 0;
        table_changed(t);
    }
    if (!t->kind->is_hosted && (s->type == PARLOR_EVENT_START || s->type == PARLOR_EVENT_STATE))
        show_seats(t);
    match_view(m, &t->view);
    match_details(m, &t->view, &t->details);
    t->latest = *s;
    buffer_clear(&t->listed_line);
    shown->game = m->setup.game;
    shown->view = &t->view;
    shown->options = m->setup.options;
    shown->option_count = m->setup.option_count;
    shown->standing = match_standing(m);
    shown->seq = s->seq;
    shown->ply = m->progress.ply;
    shown->practice = m->progress.practice;
    show_clocks(t, s);
    if (s->type == PARLOR_EVENT_START || s->type == PARLOR_EVENT_STATE) {
        memcpy(shown->guests, m->setup.guests, sizeof shown->guests);
        memcpy(shown->bots, m->setup.bots, sizeof shown->bots);
    }
    progress counted = match_scoreboard(m);
    shown->draws = counted.draws;
    for (size_t seat = 0; seat < PARLOR_MAX_SEATS; seat++)
        shown->seats[seat].wins = counted.wins[seat];
}

/* A listener may disconnect anyone: the departed stay in the list until the turn ends. */
static void deliver(table *t, const parlor_event *event) {
    services_tell(t->core, event);
    if (!event->shared)
        return;
    parlor_event public = *event;
    public.log_line = NULL;
    parlor_client *client;
    TAILQ_FOREACH (client, &t->clients, at_table)
        if (client->skipping)
            t->core->skipped++;
        else
            client_tell(client, &public);
}

static parlor_event event_for(table *t, const step *s, buffer *line) {
    encode_step(line, &t->match, &t->view, s, t->name,
                t->kind->is_hosted ? WITHOUT_SEED : WITH_SEED);
    const char *text = "";
    if (s->type == PARLOR_EVENT_OVER)
        text = *t->view.banner ? t->view.banner : t->view.status;
    return (parlor_event){.type = s->type,
                          .table = &t->shown,
                          .name = event_names[s->type],
                          .line = buffer_text(line),
                          .length = line->length,
                          .text = text};
}

void table_publish(table *t, const step *s, const parlor_effects *effects, int audience) {
    int64_t score = t->shown.standing.score;
    show_position(t, s);
    buffer line = {0};
    parlor_event event = event_for(t, s, &line);
    char move[PARLOR_WORD];
    if (s->type == PARLOR_EVENT_MOVE) {
        match_game(&t->match)->name_move(&t->match.state, s->move, move);
        event.seat = (int)s->seat;
        event.move = move;
        event.effects = effects;
        event.spawn = s->spawn.weight ? &s->spawn : NULL;
        event.points = t->shown.standing.score - score;
    }
    buffer secret = {0};
    if (audience & TO_LOGS)
        event.log_line = keeping_line(t, &t->match, &t->view, s, &line, &secret);
    if (audience & TO_JOURNAL)
        keeping_add(t, &t->match, s, event.log_line);
    event.shared = audience & TO_CLIENTS;
    if (!event.shared)
        event.line = NULL;
    deliver(t, &event);
    buffer_free(&secret);
    buffer_free(&line);
    if (t->kind->stepped)
        t->kind->stepped(t, s);
}

void table_publish_state(table *t, int audience) {
    step s = table_state_step(t);
    table_publish(t, &s, NULL, audience);
}

void table_send_state(table *t, parlor_client *client) {
    step s = table_state_step(t);
    buffer line = {0};
    parlor_event event = event_for(t, &s, &line);
    client_tell(client, &event);
    buffer_free(&line);
}

void table_encode_state(const table *t, buffer *line) {
    step s = table_state_step(t);
    encode_step(line, &t->match, &t->view, &s, t->name, WITHOUT_SEED);
}

void table_announce(table *t, const parlor_event *news) {
    deliver(t, &(parlor_event){.type = PARLOR_EVENT_NEWS,
                               .table = &t->shown,
                               .shared = true,
                               .name = news->name,
                               .line = news->line,
                               .length = news->length,
                               .text = news->text});
}

void table_publish_news(table *t, json_t *line, const char *text) {
    buffer encoded = {0};
    json_add_line(&encoded, json_incref(line), JSON_ENSURE_ASCII);
    table_announce(t, &(parlor_event){.name = json_text_at(line, "event"),
                                      .line = buffer_text(&encoded),
                                      .length = encoded.length,
                                      .text = text});
    buffer_free(&encoded);
    json_decref(line);
}
