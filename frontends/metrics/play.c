#include "play.h"

#include "exposition.h"
#include "kit/base/json.h"

#include <stdlib.h>

#define MOVES "parlor_moves_total"
#define STARTED "parlor_games_started_total"
#define FINISHED "parlor_games_finished_total"

static const char *const results[] = {"won", "lost", "draw", "abandoned", "other"};

typedef struct game_counts {
    const parlor_plugin *game;
    uint64_t moves;
    uint64_t started;
    uint64_t finished[COUNT_OF(results)];
} game_counts;

static game_counts *counts_of(play_counts *p, const parlor_plugin *game) {
    for (size_t i = 0; i < p->count; i++)
        if (p->games[i].game == game)
            return &p->games[i];
    p->games = mem_grow(p->games, &p->capacity, p->count, sizeof *p->games);
    p->games[p->count].game = game;
    return &p->games[p->count++];
}

static size_t result_of(const parlor_event *over) {
    json_t *line = json_parse(over->line, over->length, 0, NULL);
    size_t i = 0;
    while (i < COUNT_OF(results) - 1 && !str_equal(results[i], json_text_at(line, "result")))
        i++;
    json_decref(line);
    return i;
}

/* A table with a timeline only shows a game again. */
void play_count(play_counts *p, const parlor_event *event) {
    const parlor_table *t = event->table;
    if (!t || !t->game || t->timeline || t->relayed || !event->shared)
        return;
    if (event->type == PARLOR_EVENT_MOVE)
        counts_of(p, t->game)->moves++;
    else if (event->type == PARLOR_EVENT_START)
        counts_of(p, t->game)->started++;
    else if (event->type == PARLOR_EVENT_OVER)
        counts_of(p, t->game)->finished[result_of(event)]++;
}

void play_expose(const play_counts *p, buffer *out) {
    expose_family(out, MOVES, "counter", "Moves made, by people and computer players.");
    for (size_t i = 0; i < p->count; i++)
        expose_sample(out, MOVES, LABELS("game", p->games[i].game->name),
                      (double)p->games[i].moves);
    expose_family(out, STARTED, "counter", "Games begun.");
    for (size_t i = 0; i < p->count; i++)
        expose_sample(out, STARTED, LABELS("game", p->games[i].game->name),
                      (double)p->games[i].started);
    expose_family(out, FINISHED, "counter", "Games that have ended.");
    for (size_t i = 0; i < p->count; i++)
        for (size_t r = 0; r < COUNT_OF(results); r++)
            expose_sample(out, FINISHED,
                          LABELS("game", p->games[i].game->name, "result", results[r]),
                          (double)p->games[i].finished[r]);
}

void play_counts_free(play_counts *p) {
    free(p->games);
}
