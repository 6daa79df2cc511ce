#include "coach_replies.h"

#include "abilities.h"

#include "kit/base/text.h"
#include "kit/teaching/review_graph.h"

static void replace(json_t **kept, json_t *fresh) {
    json_decref(*kept);
    *kept = fresh;
}

void coach_hear(coach_replies *c, const parlor_event *event) {
    if (parlor_event_has_position(event)) {
        replace(&c->hint, NULL);
    } else if (event->type == PARLOR_EVENT_MOVED) {
        coach_free(c);
        c->rewound &= table_is_recorded(event->table);
    } else if (event->type == PARLOR_EVENT_REPLY && choice_has("hint|review", event->name)) {
        replace(str_equal(event->name, "hint") ? &c->hint : &c->review,
                json_loadb(event->line, event->length, 0, NULL));
    }
}

void coach_forget_review(coach_replies *c) {
    replace(&c->review, NULL);
}

void coach_free(coach_replies *c) {
    replace(&c->hint, NULL);
    coach_forget_review(c);
}

static size_t start_of_game(const parlor_timeline *t, size_t position) {
    size_t start = 0;
    for (size_t i = 0; i < t->mark_count && t->marks[i].position <= position; i++)
        if (t->marks[i].kind == PARLOR_MARK_GAME)
            start = t->marks[i].position;
    return start;
}

const json_t *coach_review_at(const coach_replies *c, const parlor_table *table) {
    if (!table_is_recorded(table) || !review_length(c->review))
        return NULL;
    const parlor_timeline *t = table->timeline;
    size_t reviewed = start_of_game(t, review_position(c->review, 0));
    return start_of_game(t, t->position) == reviewed ? c->review : NULL;
}

size_t review_length(const json_t *review) {
    return json_array_size(json_object_get(review, "moves"));
}

const json_t *review_move(const json_t *review, size_t index) {
    return json_array_get(json_object_get(review, "moves"), index);
}

char review_sign_at(const json_t *review, size_t index) {
    const char *sign = json_text_at(review_move(review, index), "sign");
    return (char)(*sign ? *sign : SIGN_NONE);
}

size_t review_position(const json_t *review, size_t index) {
    return (size_t)json_number_at(review_move(review, index), "position");
}

/* The first move made from `position` or later. */
static size_t first_from(const json_t *review, size_t position) {
    size_t low = 0, high = review_length(review);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (review_position(review, middle) < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool review_find_move(const json_t *review, size_t position, size_t *index) {
    *index = first_from(review, position);
    return *index < review_length(review) && review_position(review, *index) == position;
}

bool review_find_mistake(const json_t *review, size_t position, int direction, size_t *index) {
    const json_t *mistakes = json_object_get(review, "mistakes");
    for (size_t i = 0, count = json_array_size(mistakes); i < count; i++) {
        const json_t *next = json_array_get(mistakes, direction > 0 ? i : count - 1 - i);
        *index = (size_t)json_integer_value(next);
        size_t there = review_position(review, *index);
        if (direction > 0 ? there > position : there < position)
            return true;
    }
    return false;
}
