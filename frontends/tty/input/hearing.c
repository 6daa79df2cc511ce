#include "input/hearing.h"

#include "abilities.h"
#include "draw/cursor.h"
#include "input/notices.h"

#include "kit/base/text.h"

#include <uv.h>

enum { MOST_ENDINGS_TOLD = 3 };

static void reword(const controls *c, const char *message, char *out, size_t size) {
    buffer text = {0};
    notices_add_message(&text, &c->keys, message);
    print_into(out, size, "%s", buffer_text(&text));
    buffer_free(&text);
}

static void refuse_answer(controls *c, const char *code) {
    bool is_stale = str_equal(code, "stale");
    if (is_stale)
        controls_grant(c, menu_open_drill(&c->menu, NULL));
    PRINT(c->refusal, is_stale ? "That position was dealt with in another window. Here is the next."
                               : "That is not a legal move here.");
}

/* A slide that changes nothing needs no words: the board has said it. Nor does a hint that a
 * move has overtaken. That the game sleeps stays on the screen until it is continued. */
static void explain_refusal(controls *c, const parlor_event *event) {
    json_t *reply = json_loadb(event->line, event->length, 0, NULL);
    bool steering = controls_abilities(c) & CAN_STEER;
    c->refused_offline =
        str_equal(json_text_at(reply, "code"), "unavailable") && c->table && *c->table->note;
    if (c->menu.page == PAGE_DRILL && choice_has("stale|illegal-move", json_text_at(reply, "code")))
        refuse_answer(c, json_text_at(reply, "code"));
    else if (c->seated && json_flag_at(reply, "asleep"))
        reword(c, json_text_at(reply, "message"), c->sleeping, sizeof c->sleeping);
    else if (!choice_has(steering ? "stale|illegal-move|game-over" : "stale",
                         json_text_at(reply, "code")))
        reword(c, json_text_at(reply, "message"), c->refusal, sizeof c->refusal);
    json_decref(reply);
}

/* A host tells of these once, so they stay until they are dismissed. */
static void tell_endings(controls *c, json_t *reply) {
    json_t *games = club_ended_in(reply);
    size_t count = json_array_size(games);
    for (size_t i = 0; i < MIN(count, MOST_ENDINGS_TOLD); i++) {
        buffer text = {0};
        notices_add_ending(&text, json_array_get(games, i));
        controls_warn(c, buffer_text(&text));
        buffer_free(&text);
    }
    if (count > MOST_ENDINGS_TOLD)
        controls_warn(c, "More of your games have ended; the lobby lists them.");
    json_decref(games);
}

static void note_return(controls *c) {
    if (c->refused_offline)
        c->refusal[0] = '\0';
    c->refused_offline = false;
    if (c->menu.page == PAGE_MAIN)
        controls_send(c, "games");
}

static void note_reply(controls *c, const parlor_event *event) {
    json_t *reply = json_loadb(event->line, event->length, 0, NULL);
    if (json_flag_at(reply, "swapped") || json_object_get(reply, "cause") ||
        json_object_get(reply, "former_best") || str_equal(event->name, "turn"))
        reword(c, event->text, c->refusal, sizeof c->refusal);
    if (json_flag_at(reply, "reconnected"))
        note_return(c);
    tell_endings(c, reply);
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

/* Returns true if the event needs no further attention. */
static bool tell_club(controls *c, const parlor_event *event) {
    if (event->type == PARLOR_EVENT_MOVE || event->type == PARLOR_EVENT_READY)
        return false;
    bool hushed = club_hear(controls_brief_club(c), event);
    if (c->menu.page == PAGE_TABLES && club_is_here(&c->club)) {
        c->menu.page = PAGE_NONE;
        club_open(&c->club, CLUB_SAME);
    }
    if (str_equal(event->name, "seat") && controls_abilities(c) & HAS_CLUB)
        c->menu.page = PAGE_NONE;
    controls_serve_club(c);
    return hushed;
}

void hearing_take(controls *c, const parlor_event *event) {
    if (c->refused_offline && event->table && !*event->table->note) {
        c->refused_offline = false;
        c->refusal[0] = '\0';
    }
    motion_hear(&c->motion, event, uv_now(c->host->loop));
    coach_hear(&c->coach, event);
    tidings_hear(&c->tidings, event);
    if (parlor_event_has_position(event))
        note_seat(c);
    if (!c->question && editor_page_follow(&c->menu.editor, event))
        controls_send(c, "hint");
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
    } else if (str_equal(event->name, "error") && tell_club(c, event)) {
        return;
    } else if (event->type == PARLOR_EVENT_REPLY && choice_has("error|closed", event->name)) {
        explain_refusal(c, event);
    } else if (event->type == PARLOR_EVENT_REPLY) {
        menu_facts facts = controls_facts(c);
        controls_grant(c, menu_hear(&c->menu, &facts, event));
        if (choice_has("ok|turn|account|ended", event->name))
            note_reply(c, event);
    } else if (event->type == PARLOR_EVENT_READY) {
        c->ready = true;
    }
    if (c->table && c->table->game &&
        (parlor_event_has_position(event) || event->type == PARLOR_EVENT_MOVED))
        c->cursor = cursor_settle(c->table->view, c->table->details, c->cursor);
    if (!str_equal(event->name, "error"))
        tell_club(c, event);
    update_review_page(c, event);
}
