#include "tidings.h"

#include "kit/base/common.h"
#include "kit/base/json.h"

/* Someone who plays fast has pressed the next key before they look up. */
enum { BANNER_MOVES = 2 };

static void follow_remark(tidings *t, const parlor_event *event) {
    if (event->type == PARLOR_EVENT_MOVE || event->type == PARLOR_EVENT_MOVED) {
        t->remark[0] = '\0';
    } else if (event->type == PARLOR_EVENT_REPLY && str_equal(event->name, "ok")) {
        json_t *reply = json_loadb(event->line, event->length, 0, NULL);
        PRINT(t->remark, "%s", json_object_get(reply, "former_best") ? event->text : "");
        json_decref(reply);
    }
}

/* The moves of autoplay come too soon for anything to be read between them. */
static void follow_practice(tidings *t, const parlor_event *event, bool is_same_game) {
    const parlor_table *table = event->table;
    if (!is_same_game || (event->type == PARLOR_EVENT_MOVE && !table->autoplaying))
        t->became_practice = false;
    t->became_practice |= is_same_game && table->practice && !t->practice;
    t->practice = table->practice;
}

/* A banner is news if a move has brought it, or the game opens with it. */
static void follow_banner(tidings *t, const parlor_event *event, bool is_same_game) {
    const parlor_table *table = event->table;
    bool moved = event->type == PARLOR_EVENT_MOVE;
    if (!is_same_game || !str_equal(t->banner, table->view->banner))
        t->banner_moves = moved || !table->ply ? BANNER_MOVES : 0;
    else if (moved && t->banner_moves)
        t->banner_moves--;
    PRINT(t->banner, "%s", table->view->banner);
}

void tidings_hear(tidings *t, const parlor_event *event) {
    const parlor_table *table = event->table;
    follow_remark(t, event);
    if (!table || !table->game)
        return;
    bool is_same_game = event->type != PARLOR_EVENT_START && event->type != PARLOR_EVENT_MOVED &&
                        str_equal(t->id, table->id);
    PRINT(t->id, "%s", table->id);
    follow_practice(t, event, is_same_game);
    follow_banner(t, event, is_same_game);
}
