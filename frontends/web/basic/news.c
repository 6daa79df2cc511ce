#include "basic/news.h"

#include "kit/base/json.h"
#include "kit/base/text.h"
#include "kit/present/own_side.h"

enum { LONGEST_NOTICE = 8192 };

static void note_step(news *n, const parlor_event *event) {
    bool is_move = event->type == PARLOR_EVENT_MOVE;
    bool keeps_last = is_move && event->table->game->game->seats > 1;
    buffer_consume(&n->story, n->story.length - (keeps_last ? n->last_move_length : 0));
    size_t before = n->story.length;
    if (is_move)
        sentence_add_event(&n->story, &n->narrator, event);
    n->last_move_length = n->story.length - before;
}

static const char *in_own_words(const json_t *reply, const char *otherwise) {
    static const struct {
        const char *code, *words;
    } refusals[] = {
        {"no-such-table", "That table has closed, or its address is mistyped."},
        {"no-game", "Nothing was done, because no game of yours is at a table now."},
        {"table-full", "Someone else has taken that seat."},
        {"bad-token", "That game ended while you were away, so it cannot be continued."},
    };
    if (json_flag_at(reply, "asleep"))
        return "Nobody moved for a while, so the game was put aside. Its player can continue it.";
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        if (str_equal(json_text_at(reply, "code"), refusals[i].code))
            return refusals[i].words;
    return otherwise;
}

static void note_reply(news *n, const parlor_event *event) {
    json_t *reply = json_loadb(event->line, event->length, 0, NULL);
    buffer_clear(&n->notice);
    if (str_equal(event->name, "closed") && *n->ending)
        buffer_print(&n->notice, "The game is over. %s\n", n->ending);
    buffer_print(&n->notice, "%.*s", LONGEST_NOTICE, in_own_words(reply, event->text));
    json_decref(reply);
}

void news_hear(news *n, const parlor_event *event, int seat) {
    if (event->type == PARLOR_EVENT_OVER) {
        verdict v = own_verdict(event->table, seat);
        const char *said = *v.banner ? v.banner : event->text;
        PRINT(n->ending, "%s%s", said, str_ends_with(said, "!") ? "" : ".");
    } else if (parlor_event_has_position(event)) {
        n->ending[0] = '\0';
        note_step(n, event);
    } else if (event->type == PARLOR_EVENT_MOVED) {
        note_step(n, event);
        if (event->table)
            n->ending[0] = '\0';
    } else if (str_equal(event->name, "closed") ||
               (event->type == PARLOR_EVENT_REPLY &&
                !choice_has("seat|seats|pong|tables", event->name))) {
        note_reply(n, event);
    }
}

void news_free(news *n) {
    buffer_free(&n->notice);
    buffer_free(&n->story);
}
