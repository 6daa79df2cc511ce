#include "support/players.h"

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
