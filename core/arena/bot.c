#include "arena/bot.h"

#include "kit/base/text.h"
#include "protocol/encode.h"

#include <parlor/service.h>
#include <string.h>

static void tell(bot *b, json_t *event) {
    json_add_line(&b->child.unsent, event, 0);
}

static void release_latest(bot *b) {
    if (!b->latest.length)
        return;
    buffer_append(&b->child.unsent, buffer_text(&b->latest), b->latest.length);
    buffer_add(&b->child.unsent, "}\n");
    buffer_free(&b->latest);
}

static void hold_back(bot *b, const char *event) {
    buffer_append(&b->latest, event, (size_t)(strrchr(event, '}') - event));
}

int bot_sit(bot *b, const parlor_game *game, const char *table, int seat, parlor_error *error) {
    b->has_moved = b->has_failed = b->is_late = false;
    b->has_stayed = b->child.pid;
    if (!b->has_stayed &&
        child_start(&b->child, b->command, b->terms.errors, b->terms.label, error) < 0)
        return PARLOR_EFAIL;
    release_latest(b);
    if (game->seats > 1)
        tell(b, json_pack("{ss ss si}", "event", "seat", "table", table, "seat", seat));
    return 0;
}

/* Not even `over` has the seed: the next game's may follow from it. Only an event with a seed is
 * parsed, since parsing costs more than making a move. */
void bot_show(bot *b, const char *event) {
    if (!b->child.pid)
        return;
    release_latest(b);
    if (!strstr(event, "\"seed\":")) {
        hold_back(b, event);
        return;
    }
    json_t *parsed = json_loads(event, 0, NULL);
    json_object_del(parsed, "seed");
    buffer seedless = {0};
    json_add(&seedless, parsed, 0);
    if (seedless.length)
        hold_back(b, buffer_text(&seedless));
    buffer_free(&seedless);
}

static void prompt(bot *b, const match *m, const step *now, const char *table) {
    if (!b->latest.length) {
        parlor_view view;
        buffer state = {0};
        match_view(m, &view);
        encode_step(&state, m, &view, now, table, WITHOUT_SEED);
        bot_show(b, buffer_text(&state));
        buffer_free(&state);
    }
    buffer_add(&b->latest, ",\"legal\":");
    json_add(&b->latest, encode_legal(m), 0);
    release_latest(b);
}

static int hear_move(bot *b, const match *m, const step *now, const char *table,
                     const atomic_bool *cancelled, parlor_move *move, parlor_error *error) {
    uint64_t deadline =
        deadline_after(b->terms.seconds_a_move + (b->has_moved ? 0 : b->terms.seconds_to_start));
    line next;
    int status;
    while ((status = child_listen(&b->child, deadline, cancelled, &next, error)) == 0) {
        char text[PARLOR_MAX_COMMAND + 2];
        PRINT(text, "%.*s", (int)next.length, next.text);
        const char *said = text_trim(text);
        char word[sizeof text];
        PRINT(word, "%s", said);
        text_lower(word);
        if (str_equal(word, "legal")) {
            tell(b, json_pack("{ss so}", "event", "legal", "moves", encode_legal(m)));
        } else if (str_equal(word, "state")) {
            prompt(b, m, now, table);
        } else {
            game_state trial = m->state;
            *move = match_game(m)->parse_move(&trial, word);
            return *move == PARLOR_NO_MOVE || match_game(m)->play(&trial, *move, NULL) < 0
                       ? FAIL(error, "it made the illegal move '%.40s'%s", said,
                              strchr(said, ' ') ? "; debugging goes to standard error" : "")
                       : 0;
        }
    }
    if (!(b->is_late = status == CHILD_IS_LATE))
        return status;
    return FAIL(error, "it ran out of time (see --timeout%s; does it flush its output?)",
                b->has_moved ? "" : " and --startup");
}

int bot_ask(bot *b, const match *m, const step *now, const char *table,
            const atomic_bool *cancelled, parlor_move *move, parlor_error *error) {
    if (!b->child.pid && bot_sit(b, match_game(m), table, match_standing(m).turn, error) < 0)
        return PARLOR_EFAIL;
    prompt(b, m, now, table);
    int status = hear_move(b, m, now, table, cancelled, move, error);
    if (status == PARLOR_EFAIL && b->has_stayed && !b->has_moved && b->child.input.ended) {
        bot_dismiss(b, cancelled); /* it was to be kept, but has left after its last game */
        return bot_ask(b, m, now, table, cancelled, move, error);
    }
    b->has_moved |= status == 0;
    b->has_failed |= status == PARLOR_EFAIL;
    return status;
}

bool bot_rise(bot *b, const atomic_bool *cancelled) {
    if (!b->terms.is_kept || b->has_failed)
        return bot_dismiss(b, cancelled);
    release_latest(b);
    child_send(&b->child);
    return true;
}

/* One that has run out of time is not waited for again. */
bool bot_dismiss(bot *b, const atomic_bool *cancelled) {
    release_latest(b);
    bool has_gone =
        child_end(&b->child, deadline_after(MAX(b->terms.seconds_to_start, CHILD_MOMENT)),
                  b->is_late ? &child_briefly : cancelled);
    b->was_cut_off |= !has_gone && !b->has_failed;
    return has_gone;
}
