/* Who may do what. Every frontend's clients are judged here and nowhere else. */
#include "host/mirror.h"
#include "host/seats.h"
#include "kit/base/text.h"

#include <string.h>

int client_seat(const parlor_client *client) {
    const table *t = client->table;
    if (!t || t->hosting || !(client->flags & PARLOR_CLIENT_PLAYS))
        return client->seat;
    if (t->playback)
        return t->remote_seat;
    return t->shown.game ? setup_own_seat(&t->match.setup) : -1;
}

/* What one person may do alone, they may not do to another. */
static uint32_t seated_rights(const setup *s) {
    uint32_t rights = PARLOR_MAY_MOVE | PARLOR_MAY_RESTART | PARLOR_MAY_RESIGN | PARLOR_MAY_LEAVE;
    return s->game && !setup_has_two_people(s) ? rights | PARLOR_MAY_UNDO | PARLOR_MAY_HINT
                                               : rights;
}

/* Reviewing a game in progress would be a hint that leaves no mark. */
static uint32_t review_rights(const table *t) {
    if (!t || !t->shown.game)
        return 0;
    if (t->playback && !t->shown.timeline->live)
        return PARLOR_MAY_REVIEW | PARLOR_MAY_HINT;
    if (!t->match.progress.ending)
        return 0;
    return PARLOR_MAY_REVIEW | (t->playback || t->hosting ? 0 : PARLOR_MAY_REWIND);
}

static uint32_t guest_rights(const parlor_client *client) {
    uint32_t rights = PARLOR_MAY_CHOOSE | (client->table ? PARLOR_MAY_LEAVE : 0);
    if (client->table && client->table->playback)
        rights |= PARLOR_MAY_SEEK;
    if (client->flags & PARLOR_CLIENT_PLAYS)
        rights |= PARLOR_MAY_SIT | PARLOR_MAY_RENAME | review_rights(client->table);
    return client->seat < 0 ? rights : rights | seated_rights(seats_setup(client->table));
}

static uint32_t owner_rights(const table *t) {
    uint32_t rights = PARLOR_MAY_BROWSE | PARLOR_MAY_RENAME | review_rights(t);
    if (t != t->core->main)
        rights |= PARLOR_MAY_LEAVE;
    if (table_is_mirror(t))
        rights |= PARLOR_MAY_CHOOSE | PARLOR_MAY_SIT;
    if (t->remote_seat >= 0)
        return rights | seated_rights(&t->match.setup);
    if (t->playback)
        return rights | PARLOR_MAY_SEEK | PARLOR_MAY_TAKE_OVER;
    return rights | PARLOR_MAY_MOVE | PARLOR_MAY_RESTART | PARLOR_MAY_UNDO | PARLOR_MAY_HINT |
           PARLOR_MAY_AUTOPLAY;
}

uint32_t client_allowed(const parlor_client *client) {
    if (client->core->serving)
        return guest_rights(client);
    if (client->table && (client->flags & PARLOR_CLIENT_PLAYS))
        return owner_rights(client->table);
    return client->table != client->core->main ? PARLOR_MAY_SEEK | PARLOR_MAY_LEAVE : 0;
}

const char *client_question(const parlor_client *client, const char *command) {
    const table *t = client->table;
    if (!(client_allowed(client) & PARLOR_MAY_MOVE) || !t->shown.game || !t->shown.ply ||
        t->shown.standing.turn == PARLOR_NOBODY)
        return NULL;
    char word[PARLOR_WORD];
    command += strspn(command, " \t");
    PRINT(word, "%.*s", (int)strcspn(command, " \t"), command);
    bool rematch = !command[strlen(word)] && setup_has_two_people(&t->match.setup) &&
                   (client_allowed(client) & PARLOR_MAY_RESIGN);
    if (choice_has("new", word) && !rematch)
        return "Give up this game for a new one?";
    return choice_has("leave", word)    ? "Give up this game and leave?"
           : choice_has("resign", word) ? "Resign this game?"
                                        : NULL;
}
