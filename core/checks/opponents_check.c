#include "checks/opponents_check.h"

#include "kit/base/text.h"

#include <math.h>

enum { LONGEST_ABOUT = 60, LEAST_EFFORT = 1 };

int opponents_check_offer(computers *players, const parlor_plugin *game, parlor_error *error) {
    for (const parlor_opponent *own = opponents_of(game); own->name; own++) {
        if (opponent_named(game, own->name) != own)
            return FAIL(error, "two opponents are named %s", own->name);
        if (!*own->about || !text_is_printable(own->about, LONGEST_ABOUT + 1))
            return FAIL(error, "the phrase about %s must be 1 to %d characters of printable ASCII",
                        own->name, LONGEST_ABOUT);
        if (!computers_find(players, own->name, game, error))
            return FAIL(error, "the opponent %s: %s", own->name, error->message);
    }
    /* A 1.0 game's coach may be a plugin that is not installed here. */
    if (opponents_of(game)->name && !computers_find(players, coach_of(game), game, error))
        return FAIL(error, "the coach: %s", error->message);
    return 0;
}

static int check_ranking(const match *m, const parlor_ranking *r, parlor_error *error) {
    parlor_move legal[PARLOR_MAX_MOVES];
    size_t count = match_game(m)->moves(&m->state, legal);
    for (size_t i = 0; i < count; i++) {
        size_t at = 0;
        while (at < r->count && r->moves[at].move != legal[i])
            at++;
        if (r->count != count || at == count)
            return FAIL(error, "must rank each legal move once");
        if (!isfinite(r->moves[i].value) || (i && r->moves[i].value > r->moves[i - 1].value))
            return FAIL(error, "must give numbers that never rise from the first move on");
    }
    return 0;
}

int opponents_check(computers *players, const match *m, parlor_error *error) {
    static const atomic_bool never = false;
    parlor_question q = question_about(m, &never);
    q.effort = LEAST_EFFORT;
    for (const parlor_opponent *own = opponents_of(m->setup.game); own->name; own++) {
        computer *player = computers_find(players, own->name, m->setup.game, error);
        parlor_ranking first, again;
        if (computer_rank(player, &q, &first, error) < 0 ||
            computer_rank(player, &q, &again, error) < 0)
            return PARLOR_EFAIL;
        if (check_ranking(m, &first, error) < 0)
            return FAIL(error, "the opponent %s %s", own->name, error->message);
        if (first.moves[0].move != again.moves[0].move)
            return FAIL(error, "the opponent %s answers one question in two ways", own->name);
    }
    return 0;
}
