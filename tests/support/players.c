#include "support/players.h"

#include "kit/base/ranking.h"
#include "kit/present/details.h"
#include "match/chance.h"
#include "support/test.h"

#include <stdlib.h>

static void release_computers(void *thing) {
    computers *r = thing;
    computers_free(r);
    catalog_free(r->plugins);
    free(r->plugins);
    free(r);
}

computers *test_computers(void) {
    const char *data = absolute(DATA_FOLDER);
    computers *r = own(mem_alloc(1, sizeof *r), release_computers);
    *r = (computers){mem_alloc(1, sizeof(catalog)), data, PARLOR_BUILD "/share/parlor", NULL};
    catalog_add_folder(r->plugins, PARLOR_PLUGINS);
    catalog_add_folder(r->plugins, PARLOR_TEST_PLUGINS);
    return r;
}

static const char *no_option(const void *user, const char *name) {
    return NULL;
}

static void release_match(void *m) {
    match_free(m);
    free(m);
}

match *match_of(const char *game, uint64_t seed) {
    parlor_error error;
    const parlor_plugin *plugin =
        catalog_find(test_computers()->plugins, game, PARLOR_GAME, &error);
    ck_assert_msg(plugin, "%s", error.message);
    match *m = own(mem_alloc(1, sizeof *m), release_match);
    ck_assert_int_eq(setup_choose(&m->setup, plugin, no_option, NULL, &m->state, &error), 0);
    m->setup.seed = seed;
    chance_settle(plugin->game, &m->state, seed, 0);
    return m;
}

/* These run by the million, and each ck_assert that passes writes to a file. */
void match_make_move(match *m, parlor_move move) {
    step s;
    parlor_error error;
    if (match_propose(m, move, &s) < 0 || match_apply(m, &s, NULL, &error) < 0)
        ck_abort_msg("move %d is illegal", move);
}

void match_make(match *m, const char *moves) {
    char *rest = textf("%s", moves);
    for (char *word; (word = strtok_r(rest, " ", &rest));)
        match_make_move(m, match_game(m)->parse_move(&m->state, word));
}

void ask_player(computers *r, const char *player, const match *m, parlor_ranking *ranking) {
    static const atomic_bool never = false;
    parlor_error error;
    parlor_question q = question_about(m, &never);
    computer *c = computers_find(r, player, m->setup.game, &error);
    if (!c || computer_rank(c, &q, ranking, &error) < 0)
        ck_abort_msg("%s", error.message);
}

parlor_move move_as(const match *m, void *name) {
    static computers *players;
    parlor_ranking ranking;
    players = players ? players : test_computers();
    ask_player(players, name, m, &ranking);
    return ranking.moves[0].move;
}

score_card play_series(const char *game, contender a, contender b, int games) {
    score_card card = {0};
    const match *opening = match_of(game, 0);
    for (int i = 0; i < games; i++) {
        match m = *opening;
        m.setup.seed = (uint64_t)i + 1;
        for (int turn; (turn = match_standing(&m).turn) >= 0;) {
            contender now = turn == i % 2 ? a : b;
            match_make_move(&m, now.move(&m, now.user));
        }
        int winner = match_standing(&m).winner;
        ++*(winner < 0 ? &card.drawn : winner == i % 2 ? &card.won : &card.lost);
        match_free(&m);
    }
    return card;
}

double percent_of(score_card card) {
    return 100 * (card.won + card.drawn / 2.0) / (card.won + card.drawn + card.lost);
}

static int regions_owned(const parlor_plugin *game, const game_state *state) {
    parlor_region regions[PARLOR_MAX_REGIONS];
    int owned = 0;
    for (size_t i = regions_of(game, state, regions); i-- > 0;)
        owned += regions[i].owner >= 0;
    return owned;
}

static bool takes_a_region(const parlor_plugin *game, game_state *state, parlor_move move) {
    int before = regions_owned(game, state);
    game->game->play(state, move, NULL);
    return regions_owned(game, state) > before;
}

parlor_move move_as_beginner(const match *m, void *unused) {
    parlor_question q = question_about(m, NULL);
    parlor_ranking ranking;
    ranking_begin(&ranking, PARLOR_SCALE_ORDER, &q, &(dice){~q.seed, 0});
    for (parlor_ranked *r = ranking.moves; r < ranking.moves + ranking.count; r++) {
        game_state after = m->state;
        parlor_move replies[PARLOR_MAX_MOVES];
        r->value = 2 * takes_a_region(q.game, &after, r->move);
        for (size_t i = match_game(m)->moves(&after, replies); r->value == 0 && i-- > 0;) {
            game_state later = after;
            r->value -= takes_a_region(q.game, &later, replies[i]);
        }
    }
    ranking_sort(&ranking);
    return ranking.moves[0].move;
}
