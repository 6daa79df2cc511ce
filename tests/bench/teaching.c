/* What reviews make of games by players of mixed strength, and how fast statistics open. */
#include "support/archive.h"
#include "support/figures.h"
#include "support/pupils.h"

enum { EACH = 30, GAMES = EACH * PUPILS };

typedef struct findings {
    double accuracies[GAMES], scores[GAMES];
    int at_the_end, moments, explained, mistakes, with_reason, with_reverse;
} findings;

/* A reason that is given as often for the better move would tell nothing. */
static void count_reasons(const review *r, findings *f) {
    for (const graded_move *g = r->moves; g < r->moves + r->count; g++) {
        if (g->mark < MARK_MISTAKE)
            continue;
        match m;
        parlor_reason reason;
        review_position(r, g, &m);
        f->mistakes++;
        f->with_reason += review_reason(r, g, &reason);
        f->with_reverse += match_game(&m)->explain(&m.state, g->better, g->move, &reason);
    }
    for (size_t i = 0; i < json_array_size(r->moments); i++, f->moments++)
        f->explained += *field(json_array_get(r->moments, i), "played.reason") != '\0';
}

TEST(reviews_of_mixed_players) {
    computers *players = test_computers();
    static findings f;
    for (size_t i = 0; i < GAMES; i++) {
        review *r = pupil_play(players, &pupils[i / EACH], 5000 + i);
        review_explain(r);
        f.accuracies[i] = review_accuracy(r, 0);
        f.scores[i] = (double)r->score;
        f.at_the_end += i / EACH < WEAK_PUPILS && r->turning_point &&
                        r->moves + r->count - r->turning_point <= 2;
        count_reasons(r, &f);
    }
    report("accuracy against score", "rank correlation %.2f; %.2f among the weak",
           rank_correlation(f.accuracies, f.scores, GAMES),
           rank_correlation(f.accuracies, f.scores, (size_t)EACH * WEAK_PUPILS));
    for (size_t i = 0; i < PUPILS; i++)
        report(pupils[i].name, "median score %.0f, accuracy %.0f",
               median(f.scores + i * EACH, EACH), median(f.accuracies + i * EACH, EACH));
    report("turning point in the last two moves", "%d of %d weak games", f.at_the_end,
           EACH * WEAK_PUPILS);
    report("reasons", "for %d of %d moments, and %d of %d mistakes; the other way round, for %d",
           f.explained, f.moments, f.with_reason, f.mistakes, f.with_reverse);
}

static void time_stats(const char *what) {
    double command[11], page[11];
    process *open = START("--name", "ada", "--auto-review", "off");
    stream_expect(open->io, "start");
    for (size_t i = 0; i < COUNT_OF(command); i++) {
        double began = now_milliseconds();
        assert_contains(RUN("", "stats").out, "10000 games");
        command[i] = now_milliseconds() - began;
    }
    for (size_t i = 0; i < COUNT_OF(page); i++) {
        double began = now_milliseconds();
        stream_say(open->io, "progress");
        assert_contains(stream_line(open->io), "\"games\":10000");
        page[i] = now_milliseconds() - began;
    }
    process_finish(open);
    report_milliseconds(textf("parlor stats, %s", what), command, COUNT_OF(command));
    report_milliseconds(textf("the page's question, %s", what), page, COUNT_OF(page));
}

TEST(statistics_of_ten_thousand_games) {
    archive_finished(10000);
    archive_index();
    time_stats("unreviewed");
    process *all = START("stats", "--review-all");
    while (!stream_has(all->io, "Records", 1000) && !all->io->ended)
        continue;
    assert_lacks(process_finish(all).out, "yet to be reviewed");
    time_stats("reviewed");
}
