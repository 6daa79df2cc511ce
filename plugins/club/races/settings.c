#include "races/settings.h"

#include "kit/base/text.h"
#include "kit/present/terms.h"
#include "kit/rules/position.h"

#include <string.h>

enum { USUAL_MS = 3 * 60000, USUAL_MS_WITH_GOAL = 30 * 60000, LEAST_GOAL = 8 };

static bool is_goal(const parlor_plugin *game, const char *label) {
    parlor_cell pieces[PARLOR_MAX_PIECES] = {0};
    size_t count = position_has_pieces(game) ? game->game->pieces(pieces) : 0;
    for (size_t i = 0; i < count; i++)
        if (str_equal(pieces[i].label, label))
            return true;
    return !count;
}

static int check_game(const parlor_wish *w, parlor_error *error) {
    const parlor_game *game = w->game->game;
    if (game->seats > 1 || !(game->flags & PARLOR_GAME_SCORED))
        return INVALID(error, "only a game for one with a score can be raced; try: pair %s",
                       w->game->name);
    if (w->is_rigged || w->terms.daily)
        return INVALID(error,
                       "a race is dealt by the host, so it takes no seed, position or daily game");
    return 0;
}

int race_settings_read(const club *c, char *text, race_settings *s, parlor_error *error) {
    const char *goal = NULL, *minutes = NULL;
    *s = (race_settings){0};
    text_lower(text);
    for (char *word; (word = strtok_r(text, " \t", &text));) {
        size_t used = strlen(s->game);
        if (strncmp(word, "goal=", 5) == 0)
            goal = word + 5;
        else if (strncmp(word, "minutes=", 8) == 0)
            minutes = word + 8;
        else
            print_into(s->game + used, sizeof s->game - used, "%s%s", used ? " " : "", word);
    }
    if (!*s->game)
        return INVALID(error, "race needs a game, as in: race 2048 minutes=3");
    if (c->hosting->check(c->hosting, s->game, &s->wish, error) < 0 ||
        check_game(&s->wish, error) < 0)
        return PARLOR_EINVAL;
    uint64_t tile = 0;
    if (goal && (!parse_number(goal, &tile) || tile < LEAST_GOAL || tile > INT32_MAX ||
                 !is_goal(s->wish.game, goal)))
        return INVALID(error, "goal must be a tile from %d up, such as 512; not '%.40s'",
                       LEAST_GOAL, goal);
    s->goal = (int64_t)tile;
    s->milliseconds = minutes ? terms_parse_minutes(minutes) : goal ? USUAL_MS_WITH_GOAL : USUAL_MS;
    if (!s->milliseconds)
        return INVALID(error, "minutes must be above 0 and at most %d, not '%.40s'", MOST_MINUTES,
                       minutes);
    return 0;
}
