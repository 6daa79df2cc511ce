/* parlor drill, and the commands `drill` and `answer`. */
#include "support/club.h"
#include "support/games.h"
#include "support/terminal.h"

enum { MINUTE = 60, DAY = 86400 };

/* As X, ada fails to block on b3. */
static void blunder(void) {
    assert_clean(RUN("a1\nb2\nc3\nb1\nc1\nb3\n", "tictactoe", "--vs", "human", "--name", "ada"));
}

static stream *start_with_clock(void) {
    process *p = START("drill", "tictactoe", "--name", "ada", "--frontend",
                       "stdio," PARLOR_TEST_PLUGINS "/clockwork.so");
    stream_expect(p->io, "drill");
    return p->io;
}

static json_t *ask_after(stream *s, int seconds) {
    club_ask(s, textf("advance %d", seconds), "wound");
    return club_ask(s, "drill tictactoe", "drill");
}

TEST(it_asks_your_own_mistake_and_explains_the_answer) {
    blunder();
    const char *out = RUN("zz\nb2\nA2\n", "drill", "--name", "ada").out;
    assert_events(out, "drill error error answered drill");
    json_t *question = event_at(out, 0), *answer = event_at(out, 3);
    assert_field(question, "board", "[[\"X\",\"O\",\"\"],[\"\",\"O\",\"\"],[\"\",\"\",\"X\"]]");
    assert_contains(field(question, "from"), ", move 5.");
    assert_lacks(replaced(line_of(out, 1), field(question, "id"), ""), "b3");
    assert_field(event_at(out, 2), "code", "illegal-move");
    assert_field(answer, "right", "false");
    assert_field(answer, "best", "b3");
    assert_field(answer, "played.reason", "O threatens to win on b3, and a2 does not block it.");
    assert_contains(field(answer, "say"), "In the game you played c1.");
    assert_field(event_at(RUN("", "drill", "tictactoe", "--name", "bob").out, 0), "id", "");
}

TEST(a_missed_position_comes_back_at_growing_intervals) {
    static const int waits[] = {MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY};
    blunder();
    stream *s = start_with_clock();
    const char *card = field(club_ask(s, "?", "answered"), "card");
    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        stream_expect(s, "drill");
        ck_assert_str_ne(field(ask_after(s, waits[i] - 30), "card"), card);
        assert_field(ask_after(s, 31), "card", card);
        json_t *answer = club_ask(s, "b3", "answered");
        assert_field(answer, "right", "true");
        ck_assert_int_eq(*field(answer, "returns") != '\0', i + 1 < COUNT_OF(waits));
    }
    stream_expect(s, "drill");
    assert_field(ask_after(s, 100 * DAY), "id", "");
}

TEST(a_question_stays_until_it_is_answered_once) {
    process *p = START("--name", "ada");
    const char *board = field(club_ask(p->io, "drill", "drill"), "board");
    json_t *again = event_at(RUN("", "drill", "--name", "ada").out, 0);
    assert_field(again, "board", board);
    ck_assert_str_eq(club_refusal(p->io, "answer ? card=99"), "stale");
    club_ask(p->io, textf("answer ? card=%s", field(again, "card")), "answered");
    ck_assert_str_eq(club_refusal(p->io, "answer ?"), "stale");
}

static const struct {
    const char *game, *first, *second;
} courses[] = {{"2048", "finish the 512", "finish the 1024"},
               {"tictactoe", "take the win", "block the line"}};

/* The hint in that position, from another run. */
static const char *hint_for(const json_t *question) {
    const char *board =
        replaced(replaced(replaced(field(question, "board"), "],[", "/"), "[[", ""), "]]", "");
    if (strchr(board, '"'))
        board = replaced(replaced(board, "\"\"", "."), "\"", "");
    return field(
        event_at(
            RUN("hint\n", field(question, "game"), "--board", board, "--no-log", "--no-scores").out,
            -1),
        "move");
}

TEST_EACH(a_newcomer_goes_through_the_coachs_games_by_stage, courses) {
    process *p = START("drill", courses[_i].game);
    for (int i = 0; i < 3; i++) {
        json_t *question = stream_expect(p->io, "drill");
        assert_field(question, "stage", courses[_i].first);
        json_t *answer = stream_ask(p->io, hint_for(question), "answered");
        assert_field(answer, "right", "true");
        ck_assert_str_ne(field(answer, "other.reason"), "");
    }
    assert_field(stream_expect(p->io, "drill"), "stage", courses[_i].second);
    assert_clean(process_finish(p));
    ck_assert_uint_eq(log_count(), 0);
    ck_assert_str_eq(RUN("", "scores", "--json").out, "[]\n");
}

TEST(a_drill_leaves_the_game_in_play_alone) {
    const char *out =
        RUN("drill\nlfet\nleft\nright\nup\ndown\n", "--board", "2,4,8,16" EMPTY_ROWS).out;
    ck_assert_msg(strstr(out, "\"answered\"") < strstr(out, "\"move\",\"table\"") ||
                      !strstr(out, "\"spawn\""),
                  "%s", out);
    out = RUN("drill\n?\nboard\nq\n", "--frontend", "plain", "--seed", "1").out;
    assert_contains(out, "Row 4: ");
    assert_contains(out, "The best move is ");
    assert_contains(out, "Type drill for another.");
    ck_assert_str_eq(RUN("", "history", "tictactoe", "--json").out, "[]\n");
}

TEST(the_terminal_asks_explains_and_steps_through_the_line) {
    blunder();
    terminal *t = PLAY("drill", "--name", "ada");
    await_text(t, "X is to move. Which move is best?");
    press_until(t, "\r", "That is not a legal move here.");
    press_until(t, "4", "You chose a2, but the best move is b3.");
    await_text(t, "yours");
    press_until(t, ARROW_RIGHT, "X plays b3.");
    press_until(t, "\r", "From the coach's games");
    press_until(t, "\033", "q quit");
    terminal_type(t, "m");
    terminal_click(t, "Drill");
    await_text(t, "Drill: Tic-tac-toe");
    terminal_resize(t, 24, 9);
    press_until(t, "?", "enter next");
    terminal_quit(t);
}

TEST(a_backup_has_the_drills) {
    blunder();
    assert_events(RUN("?\n", "drill", "--name", "ada").out, "drill answered drill");
    assert_clean(RUN("", "admin", "backup", "all.tar.gz"));
    assert_clean(SHELL("rm -r data"));
    assert_clean(RUN("", "admin", "restore", "all.tar.gz"));
    assert_contains(field(ask_after(start_with_clock(), DAY), "from"),
                    "You have missed it before.");
}

TEST(on_a_host_each_account_has_its_own) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "ada"), bob = club_register(server, "bob");
    const char *id = field(club_meet(&ada, &bob, ""), "id");
    club_play(&ada, &bob, "a1 b2 c3 b1 c1 b3");
    next_named(ada.io, "over");
    assert_field(club_ask(ada.io, "drill", "drill"), "id", id);
    ck_assert_str_eq(club_refusal(bob.io, "answer b3"), "stale");
    assert_field(club_ask(ada.io, "answer b3", "answered"), "right", "true");
}
