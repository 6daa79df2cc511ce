#include "support/trials.h"

#include "support/test.h"

const char *const odd_boards[ODD_BOARDS] = {
    /* In order, in each corner and along either edge. */
    "0,0,0,2/0,0,4,8/16,32,64,128/2048,1024,512,256",
    "2,0,16,4096/0,4,32,2048/0,8,64,1024/0,2,128,256",
    "0,4,64,512/2,8,32,1024/0,0,16,4096/0,0,2,8192",
    "16384,128,8,0/8192,64,4,0/2048,32,2,0/512,16,0,2",
    /* In a block. */
    "4096,2048,64,4/1024,512,16,2/32,8,4,0/2,0,0,0",
    "0,2,4,16/0,0,8,64/2,128,1024,2048/4,256,4096,8192",
    /* The largest out of its corner. */
    "4,1024,512,128/2,8,32,64/0,0,4,16/0,0,0,2",
    "2,4096,2048,512/8,16,64,256/0,4,8,32/0,0,2,4",
    "4,2,16,8/8192,2048,256,64/32,16,8,2/2,4,0,0",
    "2,4,8,2/4,512,256,16/0,64,32,4/0,2,8,0",
    "0,2,4,0/8,2048,1024,4/2,128,512,16/0,4,32,2",
    "2,16,4,0/32,8192,64,2/8,256,4096,8/0,2,16,4",
    /* Out of order. */
    "256,1024,128,512/4,32,16,64/0,2,8,4/0,0,0,2",
    "1024,4096,512,2048/64,8,128,16/2,4,0,2/0,0,0,0",
    "2048,8192,1024,4096/32,256,8,64/4,2,16,0/0,0,2,0",
    "4096,16384,2,8192/128,16,512,32/4,8,2,0/2,0,0,0",
    "2048,2,1024,4/256,512,32,8/4,16,64,2/0,0,2,0",
    /* Far apart. */
    "1024,32,8,2/64,4,0,0/8,0,2,16/2,4,128,512",
    "4096,64,4,2048/16,8,2,128/2,0,0,8/0,0,4,1024",
    "8192,256,16,2/128,8,0,4/4,0,2,64/2,16,512,4096",
    /* Twins that have not met. */
    "512,64,512,8/16,128,32,4/2,8,4,0/0,2,0,0",
    "2048,1024,2048,64/8,256,32,16/4,2,8,0/0,0,2,0",
    "4096,512,128,4096/4,64,32,8/2,16,4,0/0,0,0,2",
    "8192,2048,256,32/1024,4096,1024,8/16,64,4,2/2,4,0,0",
};

static const char *board_option(const void *board, const char *name) {
    return str_equal(name, "board") ? board : NULL;
}

match *match_from(const char *board, uint64_t seed) {
    match *m = match_of("2048", seed);
    parlor_error error;
    if (board && setup_choose(&m->setup, m->setup.game, board_option, board, &m->state, &error) < 0)
        ck_abort_msg("%s", error.message);
    m->setup.seed = seed;
    return m;
}

int64_t largest_tile(const match *m) {
    parlor_view view;
    match_view(m, &view);
    return view.milestone;
}

static void settle(forecasts *all, forecasts *open, bool came_true) {
    for (size_t i = 0; all && i < COUNT_OF(all->tenths); i++) {
        all->tenths[i].count += open->tenths[i].count;
        all->tenths[i].promised += open->tenths[i].promised;
        all->tenths[i].came_true += came_true ? open->tenths[i].count : 0;
    }
    *open = (forecasts){0};
}

bool trial_play(const trial *t, match *m) {
    static const atomic_bool never = false;
    parlor_error error;
    computer *player = computers_find(t->players, t->player, m->setup.game, &error);
    forecasts open = {0};
    for (uint64_t moves = 0; match_standing(m).turn >= 0; moves++) {
        if (moves == t->most_moves || (t->enough && largest_tile(m) >= t->enough))
            return true;
        parlor_question q = question_about(m, &never);
        q.effort = t->effort;
        parlor_ranking ranking;
        parlor_insight insight;
        if (!player || computer_advise(player, &q, &ranking, &insight, &error) < 0)
            ck_abort_msg("%s", error.message);
        if (insight.goal && moves % 16 == 0) {
            int tenth = MIN((int)(insight.chances[0] * 10), 9);
            open.tenths[tenth].count++;
            open.tenths[tenth].promised += insight.chances[0];
        }
        match_make_move(m, ranking.moves[0].move);
        if (insight.goal && largest_tile(m) >= insight.goal)
            settle(t->forecast, &open, true);
    }
    settle(t->forecast, &open, false);
    return false;
}
