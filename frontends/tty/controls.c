#include "controls.h"

#include "kit/json.h"
#include "kit/text.h"

#include <string.h>

enum { CONTROL_L = 'L' - '@', SHORTEST_PASTE = 3, LONG_PASTE = 512 };

typedef struct binding {
    int keys[4];    /* 0 ends the list */
    uint32_t needs; /* PARLOR_MAY_ bits */
    const char *command;
    void (*act)(controls *c); /* if there is no command */
} binding;

static void submit(controls *c, const char *command) {
    if (c->host->submit(c->client, command, strlen(command)) == 0)
        c->ready = false;
}

static void quit(controls *c) {
    c->next = c->count;
    c->host->quit(c->host);
}

static void repaint(controls *c) {
    c->repaint = true;
}

static void dismiss(controls *c) {
    c->warnings[0] = '\0';
}

static bool in_mid_game(const parlor_table *table) {
    return table && table->game && table->ply > 0 && table->standing.turn != PARLOR_NOBODY;
}

static void restart(controls *c) {
    if (in_mid_game(c->table))
        c->asking = true;
    else
        submit(c, "new");
}

static void toggle_pause(controls *c) {
    submit(c, c->table->timeline->paused ? "play" : "pause");
}

/* Unlike "seek start", a step pauses, so the start stays on the screen. */
static void step_to_start(controls *c) {
    char command[32];
    PRINT(command, "seek -%zu", c->table->timeline->position);
    submit(c, command);
}

/* Speeds double from the slowest to the fastest; past that comes "max", which reads as 0. */
static const double slowest = 0.25, fastest = 32;

static void set_speed(controls *c, double speed) {
    char command[32] = "speed max";
    if (speed <= fastest)
        PRINT(command, "speed %g", speed);
    submit(c, command);
}

static void speed_up(controls *c) {
    double speed = c->table->timeline->speed;
    if (speed > 0)
        set_speed(c, speed * 2);
}

static void slow_down(controls *c) {
    double speed = c->table->timeline->speed;
    if (speed == 0 || speed > slowest)
        set_speed(c, speed == 0 ? fastest : CLAMP(speed / 2, slowest, fastest));
}

/* The first one that the table allows wins. */
static const binding bindings[] = {
    {{PRESS_LEFT, 'a', 'h'}, PARLOR_MAY_MOVE, "left", NULL},
    {{PRESS_RIGHT, 'd', 'l'}, PARLOR_MAY_MOVE, "right", NULL},
    {{PRESS_UP, 'w', 'k'}, PARLOR_MAY_MOVE, "up", NULL},
    {{PRESS_DOWN, 's', 'j'}, PARLOR_MAY_MOVE, "down", NULL},
    {{'u'}, PARLOR_MAY_UNDO, "undo", NULL},
    {{'n'}, PARLOR_MAY_RESTART, NULL, restart},
    {{PRESS_LEFT, 'a', 'h'}, PARLOR_MAY_SEEK, "seek -1", NULL},
    {{PRESS_RIGHT, 'd', 'l'}, PARLOR_MAY_SEEK, "seek +1", NULL},
    {{PRESS_UP, 'w', 'k'}, PARLOR_MAY_SEEK, "seek -10", NULL},
    {{PRESS_DOWN, 's', 'j'}, PARLOR_MAY_SEEK, "seek +10", NULL},
    {{PRESS_HOME}, PARLOR_MAY_SEEK, NULL, step_to_start},
    {{PRESS_END}, PARLOR_MAY_SEEK, "seek end", NULL},
    {{' '}, PARLOR_MAY_SEEK, NULL, toggle_pause},
    {{'+', '='}, PARLOR_MAY_SEEK, NULL, speed_up},
    {{'-', '_'}, PARLOR_MAY_SEEK, NULL, slow_down},
    {{PRESS_ESCAPE}, 0, NULL, dismiss},
    {{CONTROL_L}, 0, NULL, repaint},
    {{'q'}, 0, NULL, quit},
};

static const binding *find_binding(int key, uint32_t allowed) {
    for (const binding *b = bindings; b < bindings + COUNT_OF(bindings); b++)
        for (const int *bound = b->keys; *bound; bound++)
            if (*bound == key && (b->needs & allowed) == b->needs)
                return b;
    return NULL;
}

static void answer(controls *c, int key) {
    c->asking = false;
    if (key == 'y')
        submit(c, "new");
    else if (key == 'q')
        quit(c);
}

static void press(controls *c, int key) {
    const binding *b = find_binding(key, c->host->allowed(c->client));
    c->refusal[0] = '\0';
    if (c->asking)
        answer(c, key);
    else if (b && b->command)
        submit(c, b->command);
    else if (b)
        b->act(c);
}

bool controls_busy(const controls *c) {
    return c->next < c->count;
}

static void advance(controls *c) {
    while (c->ready && controls_busy(c))
        press(c, c->keys[c->next++]);
}

static bool is_text(int key) {
    return key < PRESS_LEFT && (key >= ' ' || key == '\r' || key == '\n' || key == '\t');
}

/* Not every terminal brackets a paste. Fingers do not send several characters at once, and a
 * script that does sends only keys that mean something. */
static bool looks_pasted(const controls *c) {
    uint32_t allowed = c->host->allowed(c->client) | (uint32_t)~PARLOR_MAY_SEEK;
    size_t characters = 0;
    bool stray = false;
    for (size_t i = 0; i < c->count; i++) {
        if (!is_text(c->keys[i]))
            continue;
        characters++;
        stray |= c->keys[i] != 'y' && !find_binding(c->keys[i], allowed);
    }
    return stray && characters >= SHORTEST_PASTE;
}

static void drop_text(controls *c) {
    size_t kept = 0;
    for (size_t i = 0; i < c->count; i++)
        if (!is_text(c->keys[i]))
            c->keys[kept++] = c->keys[i];
    c->count = kept;
}

void controls_type(controls *c, const char *bytes, size_t length, uint64_t now) {
    enum { SAME_PASTE_MS = 50 };
    bool spilled = c->spilling && now - c->decoder.heard < SAME_PASTE_MS;
    c->next = 0;
    c->count = keys_decode(&c->decoder, bytes, length, now, c->keys);
    bool pasted = spilled || looks_pasted(c);
    c->spilling = pasted && length >= LONG_PASTE;
    if (pasted)
        drop_text(c);
    advance(c);
}

/* A slide that changes nothing needs no words: the board has said it. */
static void explain_refusal(controls *c, const parlor_event *event) {
    json_t *reply = json_loadb(event->line, event->length, 0, NULL);
    if (!choice_has("illegal-move|game-over", json_text_at(reply, "code")))
        PRINT(c->refusal, "%s", json_text_at(reply, "message"));
    json_decref(reply);
}

void controls_hear(controls *c, const parlor_event *event) {
    if (event->type == PARLOR_EVENT_MOVED) {
        c->table = event->table;
    } else if (event->type == PARLOR_EVENT_START) {
        c->asking = false;
    } else if (event->type == PARLOR_EVENT_REPLY && same(event->name, "error")) {
        explain_refusal(c, event);
    } else if (event->type == PARLOR_EVENT_READY) {
        c->ready = true;
        advance(c);
    }
}

void controls_warn(controls *c, const char *text) {
    if (strstr(c->warnings, text))
        return;
    if (strlen(c->warnings) + strlen(text) + 1 >= sizeof c->warnings)
        dismiss(c);
    size_t used = strlen(c->warnings);
    print_into(c->warnings + used, sizeof c->warnings - used, "%s%s", used ? "\n" : "", text);
}
