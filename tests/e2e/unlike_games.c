/* A game that is unlike Parlor's own: it has two seats and a die, and its moves are words. */
#include "support/hosting.h"
#include "support/web.h"

#include "kit/present/picture.h"

static void add_pig(void) {
    file_copy(PARLOR_TEST_PLUGINS "/pig.so", DATA_FOLDER "/plugins/pig.so");
}

static const char *read_aloud(const char *input) {
    add_pig();
    return RUN(input, "pig", "--vs", "human", "--seed", "1", "--frontend", "plain").out;
}

TEST(moves_are_asked_for_by_their_names) {
    const char *said = read_aloud("bank\n");
    assert_contains(said, "Type a move such as roll");
    assert_contains(said, "Red to move. Play roll.\n");
    assert_contains(said, "bank is not a legal move here; play roll");
    assert_lacks(said, "a2");
}

TEST(a_reviews_picture_names_the_moves_too) {
    json_t *from = json_loads("{\"board\":[[\"roll\",\"\"]],\"choosable\":true,\"legal\":[0],"
                              "\"named\":{\"count\":1,\"first\":[\"roll\"]}}",
                              0, NULL);
    buffer text = {0};
    picture_add_rows(&text, from);
    assert_contains(buffer_text(&text), "The move is roll.");
    buffer_free(&text);
    json_decref(from);
}

TEST(the_last_move_is_on_its_own_cell_whatever_it_changes) {
    assert_contains(read_aloud("roll\nbank\nboard\n"), "The last move was on c2.");
}

TEST(chance_is_read_aloud_without_an_effect) {
    const char *said = read_aloud("roll\n");
    json_t *move = event_at(RUN("roll\n", "pig", "--vs", "human", "--seed", "1").out, 1);
    assert_contains(said,
                    textf("plays roll. New %s at row 2, column 2.", field(move, "spawn.value")));
}

TEST(its_help_offers_the_opponents_that_it_has) {
    add_pig();
    const char *page = RUN("", "help", "pig").out;
    assert_contains(between(page, "  --vs", "  --side"), "mcts)");
    assert_lacks(between(page, "  --vs", "  --side"), "medium");
    assert_contains(between(RUN("", "help", "tictactoe").out, "  --vs", "  --side"), "medium)");
}

TEST(a_path_in_place_of_its_name_leads_to_the_plugin_path) {
    assert_refused(RUN("", "./pig.so"), 2, "PARLOR_PLUGIN_PATH");
}

TEST(joining_says_that_its_plugin_is_missing_here) {
    const char *where = process_address(SERVE(NULL));
    assert_refused(RUN("", "join", where, "pig"), 1, "no plugin for a game");
    assert_refused(RUN("", "join", where, "mnk", "--vs", "mcts"), 1, "no plugin for a game");
    assert_refused(RUN("", "join", where, "pig", "--pair"), 2, "no plugin for a game 'pig'");
    assert_lacks(RUN("", "join", where, "kqpx").err, "plugin");
}

TEST(the_check_takes_its_name_and_minds_the_name_of_its_file) {
    assert_refused(RUN("", "plugins", "--check", "pig"), 1, "unknown game 'pig'");
    add_pig();
    assert_contains(RUN("", "plugins", "--check", "pig").out, "pig: ok, ");
    file_copy(PARLOR_TEST_PLUGINS "/pig.so", "hog.so");
    assert_refused(RUN("", "plugins", "--check", "hog.so"), 0, "name the file pig.so");
}
