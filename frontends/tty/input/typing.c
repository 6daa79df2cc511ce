#include "input/typing.h"

#include "abilities.h"
#include "input/bindings.h"

#include <utf8proc.h>

enum { SHORTEST_PASTE = 3, LONG_PASTE = 512 };

/* Takes the key at `*at`, whose bytes may be several. Returns the character, or 0 if it is none. */
static int32_t take_character(const typing *t, size_t *at) {
    utf8proc_uint8_t bytes[4];
    size_t count = 0;
    for (size_t i = *at; i < t->count && count < sizeof bytes && t->keys[i] < PRESS_LEFT; i++)
        bytes[count++] = (utf8proc_uint8_t)t->keys[i];
    utf8proc_int32_t character = 0;
    utf8proc_ssize_t length = count ? utf8proc_iterate(bytes, (ssize_t)count, &character) : 0;
    *at += (size_t)MAX(length, 1);
    return length > 0 ? character : 0;
}

typedef struct keystroke {
    int key; /* as the bindings and pages know it */
    bool yes;
} keystroke;

static keystroke take_keystroke(const typing *t, const controls *c, size_t *at) {
    int first = t->keys[*at];
    int32_t character = take_character(t, at);
    if (first >= PRESS_LEFT)
        return (keystroke){first, false};
    int32_t usual = keymap_usual(&c->keys, character);
    return (keystroke){usual && usual < 0x80 ? usual : PRESS_NOTHING,
                       key_in_latin(character) == 'y'};
}

static void answer(controls *c, keystroke stroke) {
    controls_answer(c, stroke.yes);
    if (stroke.key == 'q' && !stroke.yes)
        controls_grant(c, WISH_QUIT);
}

/* These do the same on a page as at the board. */
static bool works_everywhere(int key) {
    return key == 'q' || key == 't' || key == 'm' || key == '?';
}

static void press_in_review(controls *c, int key) {
    size_t index;
    if (key == PRESS_ESCAPE || key == 'e') {
        c->review_page.open = false;
    } else if (works_everywhere(key)) {
        bindings_press(c, key);
    } else if (review_page_press(&c->review_page, key, &index) && table_is_recorded(c->table)) {
        c->review_page.open = false;
        controls_step_to(c, review_position(c->coach.review, index));
    }
}

static bool types_in_club(const controls *c) {
    return controls_show_club(c) && prompt_takes_text(&c->club.prompt);
}

static bool takes_text(const controls *c) {
    return menu_takes_text(&c->menu) || types_in_club(c);
}

static void press_in_club(controls *c, keystroke stroke) {
    club *pages = controls_brief_club(c);
    int key = stroke.key;
    if (key == PRESS_ESCAPE)
        c->warnings[0] = '\0';
    if (types_in_club(c))
        prompt_type(&pages->prompt, key, &pages->command);
    else if (pages->prompt.query)
        prompt_answer(&pages->prompt, stroke.yes, &pages->command);
    else if (works_everywhere(key))
        bindings_press(c, key);
    else
        club_press(pages, key);
    controls_serve_club(c);
}

static void press(controls *c, keystroke stroke) {
    int key = stroke.key;
    menu_facts facts = controls_facts(c);
    c->refusal[0] = '\0';
    c->motion.running = false;
    if (key == CONTROL('L'))
        c->repaint = true;
    else if (c->menu.page != PAGE_NONE)
        controls_grant(c, menu_press(&c->menu, &facts, key));
    else if (c->question)
        answer(c, stroke);
    else if (controls_show_club(c))
        press_in_club(c, stroke);
    else if (c->review_page.open)
        press_in_review(c, key);
    else
        bindings_press(c, key);
}

bool typing_waits(const typing *t) {
    return t->next < t->count;
}

void typing_advance(typing *t, controls *c) {
    while (c->ready && !c->quitting && typing_waits(t))
        press(c, takes_text(c) ? (keystroke){t->keys[t->next++], false}
                               : take_keystroke(t, c, &t->next));
}

static bool is_text(int key) {
    return key < PRESS_LEFT && (key >= ' ' || key_is_enter(key) || key == '\t');
}

/* Not every terminal brackets a paste. Fingers do not send several characters at once, and a
 * script that does sends only keys that mean something. */
static bool looks_pasted(const typing *t, const controls *c) {
    uint32_t abilities = controls_abilities(c) | CAN_STEER | PARLOR_MAY_RESTART | PARLOR_MAY_UNDO;
    if (c->menu.page != PAGE_NONE || controls_show_club(c))
        abilities |= CAN_CHOOSE;
    size_t characters = 0;
    bool stray = false;
    for (size_t i = 0; i < t->count;) {
        bool text = is_text(t->keys[i]);
        keystroke stroke = take_keystroke(t, c, &i);
        if (!text)
            continue;
        characters++;
        stray |= !stroke.yes && !bindings_have(stroke.key, abilities);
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
        has_rows |= key_is_enter(t->keys[i]);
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
    t->decoder.keeps_pastes = c->menu.page == PAGE_EDITOR || takes_text(c);
    t->count = keys_decode(&t->decoder, bytes, length, now, t->keys);
    if (c->menu.page == PAGE_EDITOR || types_in_club(c))
        mark_paste(t);
    bool pasted = !t->decoder.keeps_pastes && (spilled || looks_pasted(t, c));
    t->spilling = pasted && length >= LONG_PASTE;
    if (pasted)
        drop_text(t);
    typing_advance(t, c);
}
