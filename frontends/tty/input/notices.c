#include "input/notices.h"

#include "club_replies.h"

#include "kit/base/text.h"
#include "kit/present/terms.h"

#include <string.h>

/* A * stands for a table's or a race's code. The first that fits wins. */
static const struct {
    const char *typed, *pressed;
} phrases[] = {
    {"`delete-account NAME` deletes it for good", "type its name to delete it for good"},
    {"`account`", "page 1"},
    {"`list`", "the lobby"},
    {"`races`", "page 3"},
    {"`register NAME`", "page 7"},
    {"`devices`", "page 7"},
    {"`recovery`", "page 7"},
    {", and `login KEY` signs in", " or signs you in"},
    {"`history`", "the menu's Past games"},
    {"with `join *`", "with the code *"},
    {"`join *`", "page 1"},
    {": join *", "; the lobby has the game"},
    {"; try list, watch, join or new GAME", ""},
    {"; try `rejoin TOKEN`", ""},
    {"its player says continue", "its player is back"},
    {"`watch *`", "page 3"},
    {"; `chase ID` races a recorded game", ""},
    {"`leave` one", "leave one"},
    {"`revoke` one", "revoke one"},
    {"`continue`", "{c}"},
    {"`leave`", "{b}"},
    {"`new`", "{n}"},
    {"`rematch`", "{n}"},
    {"`resign`", "{r}"},
    {"`review`", "{e}"},
};

/* Returns the length of what fits at the start of `text`, or 0. */
static size_t match(const char *text, const char *pattern, char code[PARLOR_NAME]) {
    const char *at = text;
    for (; *pattern; pattern++) {
        if (*pattern == '*') {
            size_t length = strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
            if (!length)
                return 0;
            print_into(code, PARLOR_NAME, "%.*s", (int)length, at);
            at += length;
        } else if (*at++ != *pattern) {
            return 0;
        }
    }
    return (size_t)(at - text);
}

/* Returns how much of `text` it has stood in for. */
static size_t add_phrase(buffer *out, const keymap *keys, const char *text) {
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        char code[PARLOR_NAME] = "";
        size_t length = match(text, phrases[i].typed, code);
        if (!length)
            continue;
        spelling spelled = keymap_spell(keys, phrases[i].pressed);
        size_t words = strcspn(spelled.text, "*");
        buffer_print(out, "%.*s%s", (int)words, spelled.text, spelled.text[words] ? code : "");
        return length;
    }
    buffer_append(out, text, 1);
    return 1;
}

void notices_add_message(buffer *out, const keymap *keys, const char *message) {
    while (*message)
        message += add_phrase(out, keys, message);
}

static void add_cause(buffer *out, const json_t *game, const char *loser) {
    const char *reason = json_text_at(game, "reason");
    parlor_terms terms;
    terms_from_json(json_object_get(game, "terms"), &terms);
    if (*reason)
        buffer_print(out, ": %s %s", loser,
                     str_equal(reason, "resigned") ? "resigned"
                     : terms_have_clocks(&terms)   ? "ran out of time"
                                                   : "stayed away");
}

void notices_add_ending(buffer *out, const json_t *game) {
    int64_t seat = json_number_at(game, "seat");
    const char *name = json_string_value(json_array_get(json_object_get(game, "players"), !seat));
    bool decided = json_is_integer(json_object_get(game, "winner"));
    bool won = json_number_at(game, "winner") == seat;
    bool drawn = str_equal(json_text_at(game, "result"), "draw");
    char other[PARLOR_NAME];
    PRINT(other, "%s", name ? name : "your opponent");
    buffer said = {0};
    buffer_print(&said, "While you were away, you %s your game of %.40s against %s",
                 decided ? (won ? "won" : "lost")
                 : drawn ? "drew"
                         : "got no result in",
                 json_text_at(game, "game"), other);
    if (decided)
        add_cause(&said, game, won ? other : "you");
    if (json_object_get(game, "change"))
        buffer_print(&said, " (rating %+.0f)", club_rating_in(game, "change"));
    buffer_add(&said, ".");
    text_add_safely(out, buffer_text(&said), false);
    buffer_free(&said);
}
