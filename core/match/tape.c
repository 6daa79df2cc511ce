#include "match/tape.h"

#include "kit/base/common.h"

#include <stdlib.h>
#include <string.h>

enum { KEYFRAME_SPACING = 64 };

struct keyframe {
    setup *setup; /* only where a game begins; it holds until the next one */
    progress progress;
    unsigned char state[];
};

static bool begins_game(const step *s) {
    return s->type == PARLOR_EVENT_START || s->type == PARLOR_EVENT_STATE;
}

static keyframe *keyframe_of(const match *m, bool with_setup) {
    size_t size = match_game(m)->state_size;
    keyframe *frame = mem_alloc(1, sizeof *frame + size);
    frame->progress = m->progress;
    memcpy(frame->state, &m->state, size);
    if (with_setup) {
        frame->setup = mem_alloc(1, sizeof *frame->setup);
        *frame->setup = m->setup;
    }
    return frame;
}

static void keyframe_free(keyframe *frame) {
    if (frame)
        free(frame->setup);
    free(frame);
}

static void mark(tape *t, parlor_mark_kind kind, int64_t value) {
    t->marks = mem_grow(t->marks, &t->mark_capacity, t->mark_count, sizeof *t->marks);
    t->marks[t->mark_count++] = (parlor_mark){t->length, kind, value};
}

void tape_append(tape *t, const step *s, const match *m, int64_t milestone) {
    bool new_game = s->type == PARLOR_EVENT_START || !t->length;
    if (new_game)
        mark(t, PARLOR_MARK_GAME, ++t->games);
    else if (milestone > t->milestone)
        mark(t, PARLOR_MARK_MILESTONE, milestone);
    t->milestone = new_game ? milestone : MAX(milestone, t->milestone);

    bool framed =
        begins_game(s) || s->type == PARLOR_EVENT_UNDO || t->length % KEYFRAME_SPACING == 0;
    if (t->length == t->capacity) {
        t->capacity += t->capacity / 2 + 16;
        t->entries = mem_resize(t->entries, t->capacity, sizeof *t->entries);
    }
    t->entries[t->length++] = (tape_entry){*s, framed ? keyframe_of(m, begins_game(s)) : NULL};
}

void tape_record(tape *t, const step *s, const match *m) {
    if (s->type == PARLOR_EVENT_START)
        tape_free(t);
    tape_append(t, s, m, 0);
    if (t->length > LIVE_MEMORY)
        tape_trim(t, LIVE_MEMORY / 2);
}

void tape_restore(const tape *t, size_t index, match *m) {
    size_t at = index;
    while (!t->entries[at].frame)
        at--;
    size_t game = at;
    while (!t->entries[game].frame || !t->entries[game].frame->setup)
        game--;
    const keyframe *frame = t->entries[at].frame;
    match_set(m, t->entries[game].frame->setup, &frame->progress, frame->state);
    parlor_error unused;
    while (at < index)
        match_apply(m, &t->entries[++at].step, NULL, &unused);
}

void tape_advance(const tape *t, size_t index, match *m, parlor_effects *effects) {
    const step *s = &t->entries[index].step;
    parlor_error unused;
    if (begins_game(s) || s->type == PARLOR_EVENT_UNDO || match_apply(m, s, effects, &unused) < 0)
        tape_restore(t, index, m);
}

size_t tape_copy_game(const tape *from, size_t index, tape *to) {
    size_t first = index;
    while (first && from->entries[first].step.type != PARLOR_EVENT_START)
        first--;
    match m = {0};
    for (size_t i = first; i < from->length; i++) {
        if (i > first && from->entries[i].step.type == PARLOR_EVENT_START)
            break;
        parlor_view view;
        tape_advance(from, i, &m, NULL);
        match_view(&m, &view);
        tape_append(to, &from->entries[i].step, &m, view.milestone);
    }
    match_free(&m);
    return first;
}

void tape_trim(tape *t, size_t count) {
    match first = {0};
    tape_restore(t, count, &first);
    for (size_t i = 0; i <= count; i++)
        keyframe_free(t->entries[i].frame);
    t->length -= count;
    memmove(t->entries, t->entries + count, t->length * sizeof *t->entries);
    const step *old = &t->entries[0].step;
    t->entries[0] = (tape_entry){{.type = PARLOR_EVENT_STATE, .seq = old->seq, .time = old->time},
                                 keyframe_of(&first, true)};
    match_free(&first);

    size_t kept = 0;
    for (size_t i = 0; i < t->mark_count; i++)
        if (t->marks[i].position >= count) {
            t->marks[kept] = t->marks[i];
            t->marks[kept++].position -= count;
        }
    t->mark_count = kept;
}

void tape_free(tape *t) {
    for (size_t i = 0; i < t->length; i++)
        keyframe_free(t->entries[i].frame);
    free(t->entries);
    free(t->marks);
    *t = (tape){0};
}
