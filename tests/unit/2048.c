/* The rules of 2048, through the plugin's own function table. */
#include "support/games.h"

#include "kit/present/board.h"

#include <dlfcn.h>
#include <stdlib.h>

typedef struct position {
    const parlor_game *game;
    void *state;
    int status;
    parlor_error error;
} position;

static position set_up(const char *rules, const char *size, const char *board) {
    void *library = dlopen(PARLOR_PLUGINS "/2048.so", RTLD_NOW);
    ck_assert_msg(library, "%s", dlerror());
    const parlor_plugin *plugin = dlsym(library, "parlor_plugin_entry");
    position p = {.game = plugin->game, .state = own(mem_alloc(1, plugin->game->state_size), free)};
    p.status = p.game->setup(p.state, ARGV(rules, size, board), &p.error);
    return p;
}

static position position_of(const char *rules, const char *board) {
    position p = set_up(rules, textf("%zu", count_of(board, "/") + 1), board);
    ck_assert_msg(p.status == 0, "%s", p.error.message);
    return p;
}

static const parlor_view *look(const position *p) {
    parlor_view *view = own(mem_alloc(1, sizeof *view), free);
    view_of(p->game, p->state, view);
    return view;
}

static const char *rows_of(const position *p) {
    const parlor_view *view = look(p);
    buffer out = {0};
    for (int i = 0; i < view->rows * view->columns; i++)
        buffer_join(&out, i % view->columns ? "," : "/",
                    *view->cells[i].label ? view->cells[i].label : "0");
    return own_text(&out);
}

static int slide(const position *p, const char *move) {
    return p->game->play(p->state, p->game->parse_move(p->state, move), NULL);
}

static parlor_standing slide_and_spawn(const position *p, const char *move) {
    ck_assert_int_eq(slide(p, move), 0);
    parlor_spawn spawns[PARLOR_MAX_SPAWNS];
    ck_assert_uint_gt(p->game->spawns(p->state, spawns), 0);
    p->game->place(p->state, spawns[0], NULL);
    return p->game->standing(p->state);
}

static const struct {
    const char *before, *move, *after;
    int64_t points;
} slides[] = {
    {"8,8,16,0" EMPTY_ROWS, "left", "16,16,0,0" EMPTY_ROWS, 16},
    {"16,8,8,0" EMPTY_ROWS, "left", "16,16,0,0" EMPTY_ROWS, 16},
    {"2,2,2,2" EMPTY_ROWS, "left", "4,4,0,0" EMPTY_ROWS, 8},
    {"2,2,2,0" EMPTY_ROWS, "left", "4,2,0,0" EMPTY_ROWS, 4},
    {"2,2,2,0" EMPTY_ROWS, "right", "0,0,2,4" EMPTY_ROWS, 4},
    {"2,0,0,2" EMPTY_ROWS, "right", "0,0,0,4" EMPTY_ROWS, 4},
    {"2,4,0,2" EMPTY_ROWS, "left", "2,4,2,0" EMPTY_ROWS, 0},
    {"2,0,4/2,8,0/2,0,4", "up", "4,8,8/2,0,0/0,0,0", 12},
    {"2,0,4/2,8,0/2,0,4", "down", "0,0,0/2,0,0/4,8,8", 12},
    {"131072,131072,0,0" EMPTY_ROWS, "left", "262144,0,0,0" EMPTY_ROWS, 262144},
    {"1073741824,1073741824,1073741824,1073741824" EMPTY_ROWS, "left",
     "2147483648,2147483648,0,0" EMPTY_ROWS, 4294967296},
};

TEST_EACH(each_tile_merges_once_nearest_the_wall_first, slides) {
    position p = position_of("classic", slides[_i].before);
    ck_assert_int_eq(slide(&p, slides[_i].move), 0);
    ck_assert_str_eq(rows_of(&p), slides[_i].after);
    ck_assert_int_eq(p.game->standing(p.state).score, slides[_i].points);
    ck_assert_int_eq(p.game->standing(p.state).turn, PARLOR_CHANCE);
}

TEST(a_slide_that_changes_nothing_spawns_nothing) {
    position p = position_of("classic", "2,4,0,0" EMPTY_ROWS);
    ck_assert_int_eq(slide(&p, "left"), PARLOR_EILLEGAL);
    ck_assert_str_eq(rows_of(&p), "2,4,0,0" EMPTY_ROWS);
    ck_assert_int_eq(p.game->standing(p.state).turn, 0);
}

static const char *odds_after_a_slide(const char *rules) {
    position p = position_of(rules, "2,2,4/8,16,32/0,64,128");
    ck_assert_int_eq(slide(&p, "left"), 0);
    parlor_spawn spawns[PARLOR_MAX_SPAWNS];
    size_t count = p.game->spawns(p.state, spawns);
    int total = 0;
    for (size_t i = 0; i < count; i++)
        total += spawns[i].weight;
    buffer out = {0};
    for (size_t i = 0; i < count; i++)
        buffer_join(&out, ", ",
                    textf("%d on %d: %g%%", spawns[i].value, spawns[i].cell,
                          100.0 * spawns[i].weight / total));
    return own_text(&out);
}

TEST(every_empty_cell_is_as_likely_and_one_classic_tile_in_ten_is_a_four) {
    ck_assert_str_eq(odds_after_a_slide("classic"),
                     "2 on 2: 45%, 4 on 2: 5%, 2 on 8: 45%, 4 on 8: 5%");
    ck_assert_str_eq(odds_after_a_slide("twos"), "2 on 2: 50%, 2 on 8: 50%");
}

TEST(classic_rules_play_on_after_winning) {
    position p = position_of("classic", "1024,1024,0,0" EMPTY_ROWS);
    ck_assert_str_eq(look(&p)->status, "Playing Game");
    ck_assert_int_eq(slide_and_spawn(&p, "left").status, PARLOR_WON);
    parlor_standing later = slide_and_spawn(&p, "down");
    ck_assert_int_eq(later.status, PARLOR_WON);
    ck_assert_int_eq(later.turn, 0);
    ck_assert_str_eq(look(&p)->status, "Winner");
}

TEST(twos_ends_on_winning) {
    position p = position_of("twos", "1024,1024,0,0" EMPTY_ROWS);
    parlor_standing end = slide_and_spawn(&p, "left");
    ck_assert_int_eq(end.status, PARLOR_WON);
    ck_assert_int_eq(end.turn, PARLOR_NOBODY);
    ck_assert_int_eq(slide(&p, "down"), PARLOR_EILLEGAL);
}

TEST(with_no_move_left_a_game_is_lost_unless_it_was_won) {
    position lost = position_of("classic", "0,8,16/32,64,128/8,16,32");
    ck_assert_int_eq(slide_and_spawn(&lost, "left").status, PARLOR_LOST);
    ck_assert_str_eq(look(&lost)->status, "You have lost");

    position won = position_of("classic", "0,8,16/32,2048,128/8,16,32");
    parlor_standing end = slide_and_spawn(&won, "left");
    ck_assert_int_eq(end.status, PARLOR_WON);
    ck_assert_int_eq(end.turn, PARLOR_NOBODY);
}

TEST(a_full_board_with_a_pair_plays_on) {
    position p = position_of("classic", "2,4,8/16,32,64/2,4,64");
    parlor_move moves[PARLOR_MAX_MOVES];
    ck_assert_uint_eq(p.game->moves(p.state, moves), 2);
    ck_assert_int_eq(p.game->standing(p.state).status, PARLOR_PLAYING);
}
