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

static void mark(tape *t, parlor_mark added) {
    t->marks = mem_grow(t->marks, &t->mark_capacity, t->mark_count, sizeof *t->marks);
    t->marks[t->mark_count++] = added;
}

void tape_append(tape *t, const step *s, const match *m, int64_t milestone) {
    bool new_game = s->type == PARLOR_EVENT_START || !t->length;
    if (new_game)
        mark(t, (parlor_mark){t->length, PARLOR_MARK_GAME, ++t->games});
    else if (milestone > t->milestone)
        mark(t, (parlor_mark){t->length, PARLOR_MARK_MILESTONE, milestone});
    t->milestone = new_game ? milestone : MAX(milestone, t->milestone);

    bool framed =
        begins_game(s) || s->type == PARLOR_EVENT_UNDO || t->length % KEYFRAME_SPACING == 0;
    if (t->length == t->capacity) {
        t->capacity += t->capacity / 2 + 16;
        t->entries = mem_resize(t->entries, t->capacity, sizeof *t->entries);
    }
    t->entries[t->length++] = (tape_entry){*s, framed ? keyframe_of(m, begins_game(s)) : NULL};
}

void tape_record(tape *t, const step *s, const match *m, int64_t milestone) {
    if (begins_game(s))
        tape_free(t);
    tape_append(t, s, m, milestone);
    if (t->length > LIVE_MEMORY)
        tape_trim(t, LIVE_MEMORY / 2);
}

void tape_rename(tape *t, const setup *s) {
    for (size_t at = t->length; at--;) {
        const tape_entry *e = &t->entries[at];
        if (e->frame && e->frame->setup)
            memcpy(e->frame->setup->players, s->players, sizeof s->players);
        if (begins_game(&e->step))
            return;
    }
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

void tape_find_game(const tape *t, size_t index, size_t *first, size_t *end) {
    *first = 0;
    *end = t->length;
    for (const parlor_mark *m = t->marks; m && m < t->marks + t->mark_count; m++)
        if (m->kind == PARLOR_MARK_GAME && m->position <= index)
            *first = m->position;
        else if (m->kind == PARLOR_MARK_GAME)
            *end = MIN(*end, m->position);
}

static keyframe *keyframe_copy(const keyframe *frame, size_t state_size) {
    keyframe *copy =
        memcpy(mem_alloc(1, sizeof *frame + state_size), frame, sizeof *frame + state_size);
    if (frame->setup)
        copy->setup = memcpy(mem_alloc(1, sizeof(setup)), frame->setup, sizeof(setup));
    return copy;
}

static void copy_marks(const tape *from, size_t first, size_t end, tape *to, size_t at) {
    for (const parlor_mark *m = from->marks; m && m < from->marks + from->mark_count; m++)
        if (m->position > first && m->position < end)
            mark(to, (parlor_mark){m->position - first + at, m->kind, m->value});
}

void tape_copy(const tape *from, size_t first, size_t end, tape *to) {
    match m = {0};
    tape_restore(from, first, &m);
    step s = from->entries[first].step;
    if (!begins_game(&s))
        s = (step){.type = PARLOR_EVENT_STATE, .seq = s.seq, .time = s.time};
    *to = (tape){.entries = mem_resize(NULL, end - first, sizeof *to->entries),
                 .capacity = end - first};
    tape_append(to, &s, &m, from->milestone);
    size_t size = match_game(&m)->state_size;
    for (const tape_entry *e = from->entries + first + 1; e < from->entries + end; e++) {
        if (e->frame && e->frame->setup)
            size = e->frame->setup->game->game->state_size;
        to->entries[to->length++] =
            (tape_entry){e->step, e->frame ? keyframe_copy(e->frame, size) : NULL};
    }
    copy_marks(from, first, end, to, 0);
    match_free(&m);
}

void tape_prepend(tape *t, tape *earlier) {
    copy_marks(t, 0, t->length, earlier, earlier->length - 1);
    earlier->capacity = earlier->length + t->length;
    earlier->entries = mem_resize(earlier->entries, earlier->capacity, sizeof *t->entries);
    memcpy(earlier->entries + earlier->length, t->entries + 1,
           (t->length - 1) * sizeof *t->entries);
    earlier->length += t->length - 1;
    earlier->milestone = MAX(earlier->milestone, t->milestone);
    t->length = 1;
    tape_free(t);
    *t = *earlier;
    *earlier = (tape){0};
}

void tape_trim(tape *t, size_t count) {
    tape kept;
    size_t first, end;
    tape_copy(t, count, t->length, &kept);
    tape_find_game(t, count, &first, &end);
    for (size_t i = 0; i < t->mark_count; i++)
        if (t->marks[i].kind == PARLOR_MARK_GAME && t->marks[i].position == first)
            kept.marks[0].value = t->marks[i].value;
    kept.games = t->games;
    tape_free(t);
    *t = kept;
}

void tape_free(tape *t) {
    for (size_t i = 0; i < t->length; i++)
        keyframe_free(t->entries[i].frame);
    free(t->entries);
    free(t->marks);
    memset(t, 0, sizeof *t);
}
