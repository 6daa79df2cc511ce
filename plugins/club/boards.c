#include "boards.h"

#include "errands.h"
#include "kit/base/text.h"
#include "store/games/leaders.h"
#include "store/people/profiles.h"

#include <string.h>

void command_player(member *m, parlor_request *request, char *rest) {
    errand_send(m->club, &chore_player, m, request, rest, NULL, NULL);
}

void command_leaders(member *m, parlor_request *request, char *rest) {
    club *c = m->club;
    const char *period = "all";
    buffer game = {0};
    text_lower(rest);
    for (char *word; (word = strtok_r(rest, " \t", &rest));)
        if (choice_has("today|week|all", word))
            period = word;
        else
            buffer_join(&game, " ", word);
    parlor_wish w;
    parlor_error error;
    if (!game.length)
        answer_error(c, request, "bad-option", "leaders needs a game, as in: leaders 2048 week");
    else if (c->hosting->check(c->hosting, buffer_text(&game), &w, &error) < 0)
        answer_error(c, request, "bad-option", "%s", error.message);
    else
        errand_send(c, &chore_leaders, m, request, "",
                    json_pack("{ss ss ss sb}", "game", w.game->name, "options", w.options, "period",
                              period, "for_two", w.game->game->seats > 1),
                    NULL);
    buffer_free(&game);
}
