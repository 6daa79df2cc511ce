#include "input/typing.h"

#include "abilities.h"
#include "input/bindings.h"

enum { CONTROL_L = 'L' - '@', SHORTEST_PASTE = 3, LONG_PASTE = 512 };

static void answer(controls *c, int key) {
    controls_answer(c, key == 'y');
    if (key == 'q')
        controls_grant(c, WISH_QUIT);
}

static void press_in_review(controls *c, int key) {
    size_t index;
    if (key == PRESS_ESCAPE || key == 'e') {
        c->review_page.open = false;
    } else if (key == 'q' || key == 't' || key == 'm' || key == '?') {
        bindings_press(c, key);
    } else if (review_page_press(&c->review_page, key, &index) && table_is_recorded(c->table)) {
        c->review_page.open = false;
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
    else if (c->review_page.open)
        press_in_review(c, key_folded(key));
    else
        bindings_press(c, key);
}

bool typing_waits(const typing *t) {
    return t->next < t->count;
}

void typing_advance(typing *t, controls *c) {
    while (c->ready && !c->quitting && typing_waits(t))
        press(c, t->keys[t->next++]);
}

static bool is_text(int key) {
    return key < PRESS_LEFT && (key >= ' ' || key == '\r' || key == '\n' || key == '\t');
}

/* Not every terminal brackets a paste. Fingers do not send several characters at once, and a
 * script that does sends only keys that mean something. */
static bool looks_pasted(const typing *t, const controls *c) {
    uint32_t abilities = controls_abilities(c) | CAN_STEER | PARLOR_MAY_RESTART | PARLOR_MAY_UNDO;
    if (c->menu.page != PAGE_NONE)
        abilities |= CAN_CHOOSE;
    size_t characters = 0;
    bool stray = false;
    for (size_t i = 0; i < t->count; i++) {
        if (!is_text(t->keys[i]))
            continue;
        characters++;
        stray |= t->keys[i] != 'y' && !bindings_have(t->keys[i], abilities);
    }
    return stray && characters >= SHORTEST_PASTE;
}

static void drop_text(typing *t) {
    size_t kept = 0;
    for (size_t i = 0; i < t->count; i++)
        if (!is_text(t->keys[i]))
            t->keys[kept++] = t->keys[i];
    t->count = kept;
}

/* In a paste without brackets, a tab is text too. Fingers do not send several lines at once. */
static void mark_paste(typing *t) {
    bool has_rows = false;
    for (size_t i = 1; i + 1 < t->count; i++)
        has_rows |= (t->keys[i] == '\r' || t->keys[i] == '\n');
    bool has_words = false;
    for (size_t i = 0; i < t->count; i++)
        has_words |= t->keys[i] > ' ' && t->keys[i] < 0x7F;
    for (size_t i = 0; has_rows && has_words && i < t->count; i++)
        if (is_text(t->keys[i]))
            t->keys[i] += PRESS_PASTED;
}

void typing_add(typing *t, controls *c, const char *bytes, size_t length, uint64_t now) {
    enum { SAME_PASTE_MS = 50 };
    bool spilled = t->spilling && now - t->decoder.heard < SAME_PASTE_MS;
    t->next = 0;
    t->decoder.keeps_pastes = c->menu.page == PAGE_EDITOR;
    t->count = keys_decode(&t->decoder, bytes, length, now, t->keys);
    if (t->decoder.keeps_pastes)
        mark_paste(t);
    bool pasted =
        c->menu.page != PAGE_NAME && c->menu.page != PAGE_EDITOR && (spilled || looks_pasted(t, c));
    t->spilling = pasted && length >= LONG_PASTE;
    if (pasted)
        drop_text(t);
    typing_advance(t, c);
}
