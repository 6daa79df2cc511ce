#include "input/controls.h"

#include "abilities.h"
#include "draw/cursor.h"

#include "kit/base/json.h"
#include "kit/base/text.h"

#include <string.h>
#include <uv.h>

uint32_t controls_abilities(const controls *c) {
    uint32_t abilities = abilities_at(c->table, c->host->allowed(c->client));
    if (*c->sleeping && !(c->table && c->table->game))
        abilities |= CAN_WAKE;
    return coach_review_at(&c->coach, c->table) ? abilities | IN_REVIEW : abilities;
}

menu_facts controls_facts(const controls *c) {
    return (menu_facts){c->table,
                        controls_abilities(c),
                        c->host->name(c->client),
                        c->palette->theme.name,
                        c->motion.enabled,
                        &c->keys};
}

/* Quitting does not queue behind a command that another host has yet to answer. */
static void send_command(controls *c, const char *command) {
    c->quitting |= str_equal(command, "quit");
    if (c->quitting)
        c->host->quit(c->host);
    else if (c->host->submit(c->client, command, strlen(command)) == 0)
        c->ready = false;
}

void controls_submit(controls *c, const char *command) {
    const char *question = c->host->question(c->client, command);
    if (!question) {
        send_command(c, command);
        return;
    }
    c->menu.page = PAGE_NONE;
    c->question = question;
    buffer_clear(&c->if_agreed);
    buffer_add(&c->if_agreed, command);
}

void controls_answer(controls *c, bool agreed) {
    c->question = NULL;
    if (agreed)
        send_command(c, buffer_text(&c->if_agreed));
    else
        editor_page_call_off(&c->menu.editor);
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
    case WISH_THEME:
        palette_cycle(c->palette);
        break;
    case WISH_ANIMATION:
        c->motion.enabled = !c->motion.enabled;
        c->host->remember(c->host, "animation", c->motion.enabled ? "on" : "off");
        break;
    case WISH_QUIT:
        controls_submit(c, "quit");
        break;
    case WISH_NOTHING:
        break;
    }
}

/* A slide that changes nothing needs no words: the board has said it. Nor does a hint that a
 * move has overtaken. That the game sleeps stays on the screen until it is continued. */
static void explain_refusal(controls *c, const parlor_event *event) {
    json_t *reply = json_loadb(event->line, event->length, 0, NULL);
    bool steering = controls_abilities(c) & CAN_STEER;
    if (c->seated && json_is_true(json_object_get(reply, "asleep")))
        PRINT(c->sleeping, "%s", json_text_at(reply, "message"));
    else if (!choice_has(steering ? "stale|illegal-move|game-over" : "stale",
                         json_text_at(reply, "code")))
        PRINT(c->refusal, "%s", json_text_at(reply, "message"));
    json_decref(reply);
}

static void note_swap(controls *c, const parlor_event *event) {
    json_t *reply = json_loadb(event->line, event->length, 0, NULL);
    if (json_is_true(json_object_get(reply, "swapped")))
        PRINT(c->refusal, "%s", event->text);
    json_decref(reply);
}

/* Watchers too hear that a game has fallen asleep, but only its player can wake it. */
static void note_seat(controls *c) {
    c->seated = c->host->seat(c->client) >= 0;
    if (c->seated)
        c->sleeping[0] = '\0';
}

static void note_level(controls *c) {
    const char *opponent = c->table ? table_option(c->table, "vs") : NULL;
    if (opponent && !str_equal(opponent, "human") && !c->table->timeline)
        PRINT(c->level, "%s", opponent);
}

/* The page gives way to a refusal, to another table, and to a game that the user is to play. */
static void update_review_page(controls *c, const parlor_event *event) {
    bool replied = event->type == PARLOR_EVENT_REPLY, moved = event->type == PARLOR_EVENT_MOVED;
    if (moved || (replied && str_equal(event->name, "review")))
        review_page_load(&c->review_page, c->coach.review);
    if ((replied && *c->refusal && !c->coach.review) || (moved && !c->coach.rewound) ||
        (event->type == PARLOR_EVENT_START && controls_abilities(c) & PARLOR_MAY_MOVE))
        c->review_page.open = false;
}

void controls_hear(controls *c, const parlor_event *event) {
    motion_hear(&c->motion, event, uv_now(c->host->loop));
    coach_hear(&c->coach, event);
    if (parlor_event_has_position(event))
        note_seat(c);
    if (!c->question && editor_page_follow(&c->menu.editor, event))
        send_command(c, "hint");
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
        menu_facts facts = controls_facts(c);
        controls_grant(c, menu_hear(&c->menu, &facts, event));
        if (str_equal(event->name, "ok"))
            note_swap(c, event);
    } else if (event->type == PARLOR_EVENT_READY) {
        c->ready = true;
    }
    update_review_page(c, event);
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
    review_page_free(&c->review_page);
    buffer_free(&c->if_agreed);
}
