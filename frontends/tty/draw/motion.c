#include "draw/motion.h"

#include "kit/base/common.h"

#include <string.h>

enum { SLIDE_MS = 66, GROW_MS = 48 };

static void begin(motion *m, const parlor_event *event, uint64_t now) {
    /* In a fast replay no slide would ever arrive. */
    bool hurried = event->table->timeline && now - m->began < SLIDE_MS;
    m->running = m->enabled && !hurried && event->effects && event->effects->count;
    m->began = now;
    m->points = event->points;
    if (!m->running)
        return;
    m->effects.count = event->effects->count;
    memcpy(m->effects.items, event->effects->items, m->effects.count * sizeof(parlor_effect));
    memcpy(m->before, m->after, sizeof m->before);
}

void motion_hear(motion *m, const parlor_event *event, uint64_t now) {
    switch (event->type) {
    case PARLOR_EVENT_MOVE:
        begin(m, event, now);
        break;
    case PARLOR_EVENT_START:
    case PARLOR_EVENT_UNDO:
    case PARLOR_EVENT_STATE:
    case PARLOR_EVENT_MOVED:
        m->running = false;
        m->points = 0;
        break;
    default:
        return;
    }
    if (event->table && event->table->view)
        memcpy(m->after, event->table->view->cells, sizeof m->after);
}

static bool slides(const motion *m) {
    for (size_t i = 0; i < m->effects.count; i++)
        if (m->effects.items[i].kind == PARLOR_SLIDE)
            return true;
    return false;
}

bool motion_advance(motion *m, uint64_t now) {
    /* A frame ahead, so that the very first one already shows movement. */
    double elapsed = (double)(now - m->began + MOTION_FRAME_MS);
    double sliding = slides(m) ? SLIDE_MS : 0;
    double left = elapsed < sliding ? 1 - elapsed / sliding : 0;
    m->slid = 1 - left * left;
    m->grown = CLAMP((elapsed - sliding) / (sliding > 0 ? GROW_MS : 2 * GROW_MS), 0, 1);
    m->running &= m->grown < 1;
    return m->running;
}

bool motion_touches(const motion *m, parlor_effect_kind kind, int cell) {
    for (size_t i = 0; m->running && i < m->effects.count; i++) {
        const parlor_effect *e = &m->effects.items[i];
        if (e->kind == kind && (kind == PARLOR_SLIDE ? e->from : e->to) == cell)
            return true;
    }
    return false;
}
