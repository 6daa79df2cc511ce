/* Choosing a game and its terms, and waiting for an opponent. */
#include "club/pages.h"

#include "club/wording.h"
#include "terminal/keys.h"

#include "kit/base/text.h"

#include <stdlib.h>
#include <string.h>

static const query code_query = {
    "Join by code", "Type or paste the code of a table or a race that a friend has opened.", true};

/* What needs an account is left out for a guest, who would only be refused. */
static void adopt_usual_game(club *c) {
    game_form *form = &c->play;
    char usual[DEED_TEXT], *rest = usual;
    PRINT(usual, "%s", c->usual_game);
    const char *game = strsep(&rest, " ");
    for (size_t i = 0; i < json_array_size(form->games); i++)
        if (str_equal(json_text_at(json_array_get(form->games, i), "game"), game))
            form->game = i;
    if (!str_equal(game_form_game(form), game))
        return;
    game_form_set(form, "clock", "none");
    while (rest) {
        char *value = strsep(&rest, " "), *name = strsep(&value, "=");
        if (value && (*club_account(&c->replies) || !choice_has("days|rated", name)))
            game_form_set(form, name, value);
    }
}

void play_page_load(club *c) {
    game_form *form = &c->play;
    game_form_load(form, json_object_get(c->replies.said[SAID_GAMES], "games"), NULL);
    game_form_offer_terms(form);
    for (size_t i = json_array_size(form->games); i-- > 0;) {
        if (json_number_at(json_array_get(form->games, i), "seats") < 2)
            continue;
        form->game = i;
        game_form_set(form, "vs", "human");
        game_form_set(form, "clock", "3+2");
    }
    adopt_usual_game(c);
}

static bool wants_person(const game_form *form) {
    return str_equal(game_form_value(form, "vs"), "human");
}

void play_page_add_pairing(const club *c, buffer *command) {
    game_form form = c->play;
    for (size_t i = 0; !wants_person(&form) && i < json_array_size(form.games); i++)
        form.game = i;
    if (!wants_person(&form))
        return;
    buffer_print(command, "pair %s", game_form_game(&form));
    game_form_add_options(&form, "vs|side|private", command);
}

void play_page_describe(const club *c, const char *command, buffer *out) {
    char *copy = str_copy(command), *rest = copy;
    strsep(&rest, " ");
    buffer_add(out, club_game_title(&c->replies, rest ? strsep(&rest, " ") : ""));
    parlor_terms terms = {0};
    parlor_error unused;
    while (rest) {
        char *value = strsep(&rest, " "), *name = strsep(&value, "=");
        if (value && choice_has(TERM_NAMES, name))
            terms_take(&terms, name, value, 0, &unused);
    }
    wording_add_terms(out, &terms);
    free(copy);
}

static void build_play(club *c, sheet *s) {
    buffer command = {0};
    sheet_add_form(s, &c->play);
    int first = s->rows.count;
    if (wants_person(&c->play)) {
        play_page_add_pairing(c, &command);
        PRINT(sheet_add_command(s, "Find an opponent", "", "%s", buffer_text(&command))->remark,
              "Pairs you with the nearest rating that wants the same game and terms.");
        buffer_clear(&command);
    }
    if (json_array_size(c->play.games)) {
        game_form_add_command(&c->play, &command);
        sheet_add_command(s,
                          wants_person(&c->play) ? "Open a table for a friend" : "Start this game",
                          "", "%s", buffer_text(&command));
    }
    sheet_add_command(s, "Join by code", "", "join")->query = &code_query;
    s->rows.items[first].heads_group = true;
    s->keys = "f find an opponent";
    buffer_free(&command);
}

bool play_page_press(club *c, int key) {
    if (key == 'f')
        play_page_add_pairing(c, &c->command);
    return key == 'f';
}

const club_page play_page = {.tab = "Play", .build = build_play, .press = play_page_press};

static void build_pairing(club *c, sheet *s) {
    buffer_add(&s->title, "Finding an opponent");
    buffer_add(&s->intro, "Waiting for someone who wants ");
    play_page_describe(c, c->pairing, &s->intro);
    buffer_print(&s->intro, ".\nYou have waited for %s.",
                 ticker_waited(&c->ticker, &c->pairing_since).text);
    s->keys = "esc cancel";
    const char *offered = json_text_at(c->replies.said[SAID_OFFER], "command");
    if (strncmp(offered, "new ", strlen("new ")) != 0)
        return;
    buffer_add(&s->intro, "\nNobody has come yet. You can go on waiting, or:");
    sheet_add_command(s, "Play the computer instead", "", "%s", offered)->verb =
        "play the computer";
}

static bool press_pairing(club *c, int key) {
    if (key != PRESS_ESCAPE && key != 'b')
        return false;
    buffer_add(&c->command, "leave");
    c->page = CLUB_LOBBY;
    return true;
}

const club_page pairing_page = {.build = build_pairing, .press = press_pairing};
