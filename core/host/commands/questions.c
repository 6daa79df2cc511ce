#include "host/commands/questions.h"

#include "host/tables/attendance.h"
#include "host/tables/keeping.h"
#include "kit/base/text.h"

#include <string.h>

/* Against the computer, a level or a side can be changed freely until both have moved. */
static bool has_something_to_lose(const table *t) {
    if (!table_in_progress(t) || !t->shown.ply)
        return false;
    return t->shown.ply > 1 || match_game(&t->match)->seats == 1 ||
           setup_has_two_people(&t->match.setup);
}

const char *client_question(const parlor_client *client, const char *command) {
    const table *t = client->table;
    uint32_t rights = client_allowed(client);
    char word[PARLOR_WORD];
    command += strspn(command, " \t");
    PRINT(word, "%.*s", (int)strcspn(command, " \t"), command);
    const table *own = client->core->main;
    if ((rights & PARLOR_MAY_TAKE_OVER) && choice_has("takeover", word))
        return !own->shown.timeline && has_something_to_lose(own)
                   ? "Give up your own game and practise from here?"
                   : NULL;
    if (!(rights & PARLOR_MAY_MOVE) || !table_in_progress(t))
        return NULL;
    const parlor_terms *terms = &t->match.setup.terms;
    if (terms->daily && !t->shown.practice && (rights & PARLOR_MAY_UNDO) &&
        choice_has(t->shown.ply ? "undo|hint|autoplay" : "hint|autoplay", word))
        return "Make today's try practice, so that its score stops here?";
    if (!has_something_to_lose(t))
        return NULL;
    bool at_host = rights & PARLOR_MAY_RESIGN, has_more = command[strlen(word)];
    bool is_for_two = match_game(&t->match)->seats > 1;
    bool rematch = !has_more && setup_has_two_people(&t->match.setup) && at_host;
    if (rematch && choice_has("new", word) && t->shown.seats[!client_seat(client)].wants_rematch)
        return "Begin again, so that this game counts for nobody?";
    if (at_host && (terms->days || terms->daily) && choice_has("quit|new", word))
        return NULL;
    if (choice_has("quit", word))
        return t->kind->relay && is_for_two && t->shown.ply > 1
                   ? "Quit, and lose unless the same join soon takes your seat back?"
                   : NULL;
    if (at_host && choice_has("join|watch|replay|pair|race|chase|away", word))
        return !terms->days && (is_for_two || *terms->race)
                   ? "Go, and lose this game unless you are soon back?"
                   : NULL;
    bool is_detour =
        choice_has("chase", word) || (choice_has("new", word) && strcasestr(command, "daily=on"));
    if (is_detour && (keeping_can_sleep(t) || (at_host && !is_for_two)))
        return NULL;
    if (choice_has("chase", word))
        return "Give up this game and race that one?";
    if (choice_has("new", word) && !rematch)
        return "Give up this game for a new one?";
    if (choice_has("leave", word) && terms->rated && t->shown.ply > 1)
        return "Resign your rated game and leave?";
    return choice_has("leave", word)    ? "Give up this game and leave?"
           : choice_has("resign", word) ? "Resign this game?"
                                        : NULL;
}
