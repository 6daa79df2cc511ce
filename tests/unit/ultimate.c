/* The rules of ultimate, its positions as text, and its opponents. */
#include "support/players.h"
#include "support/test.h"

#include "kit/present/details.h"
#include "kit/rules/position.h"

#define EMPTY_BAND "/........./........./........."

/* X has the two top left boards, and takes the third with i1. */
#define X_WINS_WITH_I1                                                                             \
    "xxxxxxxx./........./........./oo.oo..../........./........./oo.oo..../........./........."

static long lines_of_play(const parlor_game *game, const game_state *state, int depth) {
    parlor_move moves[PARLOR_MAX_MOVES];
    size_t count = game->moves(state, moves);
    if (depth == 1)
        return (long)count;
    long total = 0;
    for (size_t i = 0; i < count; i++) {
        game_state next;
        memcpy(&next, state, game->state_size);
        game->play(&next, moves[i], NULL);
        total += lines_of_play(game, &next, depth - 1);
    }
    return total;
}

static const long known_counts[] = {81, 720, 6336, 55080, 473256, 4020960, 33782544};

TEST_EACH(lines_of_play_have_the_known_number, known_counts) {
    match *m = match_of("ultimate", 1);
    ck_assert_int_eq(lines_of_play(match_game(m), &m->state, _i + 1), known_counts[_i]);
}

static const char *code_of(const match *m) {
    parlor_view view;
    char extra[PARLOR_EXTRA], code[PARLOR_CODE];
    match_view(m, &view);
    parlor_standing standing = match_standing(m);
    position_write_extra(m->setup.game, &m->state, extra);
    ck_assert(position_code(m->setup.game, &view, &standing, extra, code));
    return textf("%s", code);
}

/* The code of the position, or the error. */
static const char *read_into(match *m, const char *board) {
    parlor_error error;
    return match_game(m)->setup(&m->state, ARGV(board), &error) < 0 ? textf("%s", error.message)
                                                                    : code_of(m);
}

static size_t move_count(const match *m) {
    parlor_move moves[PARLOR_MAX_MOVES];
    return match_game(m)->moves(&m->state, moves);
}

static const struct {
    const char *text, *reading;
} notations[] = {
    {"81", "81"},
    {"40x40:centre", "40x40:centre"},
    {"40X40:Center", "40x40:centre"},
    {"40x40:any", "40x40"},
    {"40x40:", "40x40"},
    {"x80:top left", "x80:top-left"},
    {"x......../........./........." EMPTY_BAND EMPTY_BAND "/bottom", "x80:bottom"},
    {"xxx24oo52:top-left", "xxx24oo52"}, /* that board is closed */
    {"40x39", "the code has 80 cells"},
    {"40x99999999999999999999999", "more than 81 cells"},
    {"40x40:middle", "'middle' is no board to be sent to"},
    {"xx79", "X"},
    {"x../.../...", "9"},
};

TEST_EACH(positions_are_read_or_refused_with_the_cause, notations) {
    const char *reading = read_into(match_of("ultimate", 1), notations[_i].text);
    if (strpbrk(notations[_i].reading, " X") || strlen(notations[_i].reading) == 1)
        assert_contains(reading, notations[_i].reading);
    else
        ck_assert_str_eq(reading, notations[_i].reading);
}

TEST(a_closed_board_frees_the_choice) {
    match *m = match_of("ultimate", 1);
    match_make(m, "b1 d1 c1 g1 a1");
    ck_assert_uint_eq(move_count(m), 72 - 2);
    /* The top left board is full but for c3, and nobody can win it. */
    read_into(m, "xox6xoo6ox61:top-left");
    ck_assert_uint_eq(move_count(m), 1);
    match_make(m, "c3 g7");
    ck_assert_uint_eq(move_count(m), 72 - 1);
}

TEST(three_boards_in_a_line_win) {
    match *m = match_of("ultimate", 1);
    read_into(m, X_WINS_WITH_I1);
    match_make(m, "i1");
    ck_assert_int_eq(match_standing(m).winner, 0);
    ck_assert_uint_eq(move_count(m), 0);
}

TEST(a_game_without_a_line_is_drawn_whoever_has_more_boards) {
    int uneven = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        match *m = match_of("ultimate", seed);
        while (match_standing(m).turn >= 0)
            match_make_move(m, move_as(m, "random"));
        parlor_region smalls[PARLOR_MAX_REGIONS];
        int winning = 0, closed = 0, lead = 0;
        for (size_t i = regions_of(m->setup.game, &m->state, smalls); i-- > 0;) {
            winning += smalls[i].winning;
            closed += smalls[i].closed;
            lead += (smalls[i].owner == 0) - (smalls[i].owner == 1);
        }
        bool drawn = match_standing(m).status == PARLOR_DRAW;
        ck_assert(drawn ? closed == 9 && !winning : winning >= 3);
        uneven += drawn && lead;
    }
    ck_assert_int_gt(uneven, 0);
}

static const char *const levels[] = {"easy", "medium", "hard"};

TEST_EACH(every_level_takes_a_win, levels) {
    match *m = match_of("ultimate", 1);
    read_into(m, X_WINS_WITH_I1 "/top-right");
    for (m->setup.seed = 0; m->setup.seed < 3; m->setup.seed++)
        ck_assert_int_eq(move_as(m, (void *)levels[_i]),
                         match_game(m)->parse_move(&m->state, "i1"));
}

TEST(hard_sends_nobody_to_where_they_win) {
    match *m = match_of("ultimate", 1);
    read_into(m, "xxxxxxxx19oo1oo22oo1oo12x9:bottom-right");
    parlor_ranking ranking;
    ask_player(test_computers(), "hard", m, &ranking);
    const char *fatal[] = {"g7", "h7", "i7"}; /* two free the choice, and one sends X to i1 */
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        size_t at = 0;
        while (ranking.moves[at].move != match_game(m)->parse_move(&m->state, fatal[i]))
            at++;
        ck_assert(at > 0 && ranking.moves[at].value == 0);
    }
}

TEST(the_lower_levels_stand_apart_and_a_beginner_beats_easy) {
    contender easy = {move_as, "easy"};
    ck_assert(percent_of(play_series("ultimate", easy, (contender){move_as, "random"}, 200)) >= 75);
    ck_assert(percent_of(play_series("ultimate", (contender){move_as, "medium"}, easy, 200)) >= 75);
    ck_assert(percent_of(play_series("ultimate", (contender){move_as_beginner, 0}, easy, 200)) >
              55);
}

TEST(hard_beats_medium) {
    contender hard = {move_as, "hard"}, medium = {move_as, "medium"};
    ck_assert_int_eq(play_series("ultimate", hard, medium, 1).won, 1);
}
