#include "controls.h"

#include "abilities.h"
#include "bindings.h"
#include "cursor.h"

#include "kit/base/json.h"
#include "kit/base/text.h"

#include <string.h>
#include <uv.h>

enum { CONTROL_L = 'L' - '@', SHORTEST_PASTE = 3, LONG_PASTE = 512 };

uint32_t controls_abilities(const controls *c) {
    uint32_t abilities = abilities_at(c->table, c->host->allowed(c->client));
    return coach_review_at(&c->coach, c->table) ? abilities | IN_REVIEW : abilities;
}

menu_facts controls_facts(const controls *c) {
    const char *user = c->host->setting(c->host, "name");
    if (!user)
        user = c->table ? c->table->seats[0].name : "";
    return (menu_facts){c->table, controls_abilities(c), user, c->palette->theme.name,
                        c->motion.enabled};
}

void controls_submit(controls *c, const char *command) {
    if (c->host->submit(c->client, command, strlen(command)) == 0)
        c->ready = false;
}

void controls_ask(controls *c, const char *question, const char *command) {
    c->question = question;
    buffer_clear(&c->if_agreed);
    buffer_add(&c->if_agreed, command);
}

static bool in_mid_game(const parlor_table *table) {
    return table && table->game && table->ply > 0 && table->standing.turn != PARLOR_NOBODY;
}

void controls_replace_game(controls *c, const char *command) {
    if (in_mid_game(c->table))
        controls_ask(c, "Give up this game for a new one? y/n", command);
    else
        controls_submit(c, command);
}

/* Unlike an absolute seek, a step pauses, so the position stays on the screen. */
void controls_step_to(controls *c, size_t position) {
    char command[32];
    size_t now = c->table->timeline->position;
    PRINT(command, "seek %c%zu", position > now ? '+' : '-',
          MAX(position, now) - MIN(position, now));
    controls_submit(c, command);
}

void controls_grant(controls *c, menu_wish wish) {
    switch (wish) {
    case WISH_COMMAND:
        controls_submit(c, buffer_text(&c->menu.command));
        break;
    case WISH_NEW_GAME:
        controls_replace_game(c, buffer_text(&c->menu.command));
        break;
    case WISH_LEAVE:
        if (controls_abilities(c) & PARLOR_MAY_RESIGN && in_mid_game(c->table))
            controls_ask(c, "Give up this game and leave? y/n", "leave");
        else
            controls_submit(c, "leave");
        break;
    case WISH_THEME:
        palette_cycle(c->palette);
        break;
    case WISH_ANIMATION:
        c->motion.enabled = !c->motion.enabled;
        c->host->remember(c->host, "animation", c->motion.enabled ? "on" : "off");
        break;
    case WISH_QUIT:
        c->next = c->count;
        c->host->quit(c->host);
        break;
    case WISH_NOTHING:
        break;
    }
}

static void answer(controls *c, int key) {
    c->question = NULL;
    if (key == 'y')
        controls_submit(c, buffer_text(&c->if_agreed));
    else if (key == 'q')
        controls_grant(c, WISH_QUIT);
}

static void press_in_report(controls *c, int key) {
    size_t index;
    if (key == PRESS_ESCAPE || key == 'e') {
        c->report.open = false;
    } else if (key == 'q' || key == 't' || key == 'm' || key == '?') {
        bindings_press(c, key);
    } else if (report_press(&c->report, key, &index) && table_is_recorded(c->table)) {
        c->report.open = false;
        controls_step_to(c, review_position(c->coach.review, index));
    }
}

static void press(controls *c, int key) {
    menu_facts facts = controls_facts(c);
    c->refusal[0] = '\0';
    c->motion.running = false;
    if (key == CONTROL_L)
        c->repaint = true;
    else if (c->menu.page != PAGE_NONE)
        controls_grant(c, menu_press(&c->menu, &facts, key));
    else if (c->question)
        answer(c, key_folded(key));
    else if (c->report.open)
        press_in_report(c, key_folded(key));
    else
        bindings_press(c, key);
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
    uint32_t abilities = controls_abilities(c) | CAN_STEER | PARLOR_MAY_RESTART | PARLOR_MAY_UNDO;
    if (c->menu.page != PAGE_NONE)
        abilities |= CAN_CHOOSE;
    size_t characters = 0;
    bool stray = false;
    for (size_t i = 0; i < c->count; i++) {
        if (!is_text(c->keys[i]))
            continue;
        characters++;
        stray |= c->keys[i] != 'y' && !bindings_have(c->keys[i], abilities);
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
    bool pasted = c->menu.page != PAGE_NAME && (spilled || looks_pasted(c));
    c->spilling = pasted && length >= LONG_PASTE;
    if (pasted)
        drop_text(c);
    advance(c);
}

/* A slide that changes nothing needs no words: the board has said it. Nor does a hint that a
 * move has overtaken. */
static void explain_refusal(controls *c, const parlor_event *event) {
    json_t *reply = json_loadb(event->line, event->length, 0, NULL);
    bool steering = controls_abilities(c) & CAN_STEER;
    if (!choice_has(steering ? "stale|illegal-move|game-over" : "stale",
                    json_text_at(reply, "code")))
        PRINT(c->refusal, "%s", json_text_at(reply, "message"));
    json_decref(reply);
}

static void note_level(controls *c) {
    const char *opponent = c->table ? table_option(c->table, "vs") : NULL;
    if (opponent && !str_equal(opponent, "human") && !c->table->timeline)
        PRINT(c->level, "%s", opponent);
}

/* The page gives way to a refusal, to another table, and to a game that the user is to play. */
static void update_report(controls *c, const parlor_event *event) {
    bool replied = event->type == PARLOR_EVENT_REPLY, moved = event->type == PARLOR_EVENT_MOVED;
    if (moved || (replied && str_equal(event->name, "review")))
        report_load(&c->report, c->coach.review);
    if ((replied && *c->refusal && !c->coach.review) || (moved && !c->coach.rewound) ||
        (event->type == PARLOR_EVENT_START && controls_abilities(c) & PARLOR_MAY_MOVE))
        c->report.open = false;
}

void controls_hear(controls *c, const parlor_event *event) {
    motion_hear(&c->motion, event, uv_now(c->host->loop));
    coach_hear(&c->coach, event);
    if (event->type == PARLOR_EVENT_MOVED) {
        c->table = event->table;
        c->question = NULL;
    } else if (event->type == PARLOR_EVENT_START || event->type == PARLOR_EVENT_STATE) {
        if (c->menu.page == PAGE_TABLES)
            c->menu.page = PAGE_NONE;
        if (event->type == PARLOR_EVENT_START && !(controls_abilities(c) & PARLOR_MAY_SEEK)) {
            c->question = NULL;
            c->cursor = NO_CELL;
        }
        note_level(c);
    } else if (event->type == PARLOR_EVENT_MOVE) {
        c->refusal[0] = '\0';
    } else if (event->type == PARLOR_EVENT_REPLY && choice_has("error|closed", event->name)) {
        explain_refusal(c, event);
    } else if (event->type == PARLOR_EVENT_REPLY) {
        menu_hear(&c->menu, event, c->table);
    } else if (event->type == PARLOR_EVENT_READY) {
        c->ready = true;
        advance(c);
    }
    update_report(c, event);
}

void controls_warn(controls *c, const char *text) {
    if (strstr(c->warnings, text))
        return;
    if (strlen(c->warnings) + strlen(text) + 1 >= sizeof c->warnings)
        c->warnings[0] = '\0';
    size_t used = strlen(c->warnings);
    print_into(c->warnings + used, sizeof c->warnings - used, "%s%s", used ? "\n" : "", text);
}

void controls_free(controls *c) {
    menu_free(&c->menu);
    coach_free(&c->coach);
    report_free(&c->report);
    buffer_free(&c->if_agreed);
}
