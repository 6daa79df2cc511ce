/* Boards as text: the forms that each game reads, what it refuses, and its codes. */
#include "support/players.h"
#include "support/test.h"

#include "kit/present/board.h"
#include "kit/rules/position.h"

typedef struct written {
    const char *board, *size;
} written;

static const char *option_of(const void *user, const char *name) {
    const written *w = user;
    return str_equal(name, "board") ? w->board : str_equal(name, "size") ? w->size : NULL;
}

/* The board's code, or the message that refuses it. */
static const char *read_as(const char *name, const char *board, const char *size) {
    match *m = match_of(name, 1);
    const parlor_plugin *game = m->setup.game;
    parlor_error error;
    if (setup_choose(&m->setup, game, option_of, &(written){board, size}, &m->state, &error) < 0)
        return textf("%s", error.message);
    parlor_view view;
    match_view(m, &view);
    parlor_standing standing = match_standing(m);
    char code[PARLOR_CODE];
    ck_assert(position_code(game, &view, &standing, "", code));
    return textf("%s", code);
}

#define SAMPLE "0b200003a"

static const char *const forms[] = {
    "0,2048,4/0,0,0/0,8,1024",
    "[[0,2048,4],[0,0,0],[0,8,1024]]",
    "[\n\t[0, 2048, 4],\n\t[0, 0, 0],\n\t[0, 8, 1024],\n]\n",
    "[[0,2048,4]\n,[0,0,0]\n,[0,8,1024]]",
    "[[null, 2048, 4],\n [null, null, null],\n [null, 8, 1024]]",
    "{{0,2048,4},{0,0,0},{0,8,1024}};",
    "0 2048 4\n\n0\t0\t0\n0 8 1024",
    "0 2048 4\r0 0 0\r0 8 1024\r",
    "[0 2048 4; 0 0 0; 0 8 1024]",
    "My board\n--------\n0 2048 4 # the top\n0 0 0\n0 8 1024\nScore: 128\n",
    "```\n. 2048 4\n- - -\n_ 8 1024\n```",
    "+--+--+--+\n|  |2048|4|\n+--+--+--+\n|  |  |  |\n+--+--+--+\n|  |8|1024|\n+--+--+--+",
    "┌─┬─┬─┐\n│ │2048│4│\n├─┼─┼─┤\n│ │ │ │\n├─┼─┼─┤\n│ │8│1024│\n└─┴─┴─┘\n",
    " |2048|4\n-+-+-\n | | \n-+-+-\n |8|1024",
    "|a|b|c|\n|-|-|-|\n|0|2048|4|\n|0|0|0|\n|0|8|1024|",
    "board = np.array([[   0., 2048.,    4.],\n [0., 0., 0.],\n [0., 8., 1024.]], dtype=float32)",
    "0.0e+00 2.048e+03 4.0e+00\n0.0e+00 0.0e+00 0.0e+00\n0.0e+00 8.0e+00 1.024e+03\n",
    ",\"2,048\",4\r\n,,\r\n,8,\"1,024\"\r\n",
    ";2.048;4\n;;\n;8;1.024",
    "\t2\u00A0048\t4\n\t\t\n\t8\t1024\n",
    ",,,,\n,0,2048,4,\n,0,0,0,\n,0,8,1024,\n,,,,\n",
    ",0,1,2\n0,0,2048,4\n1,0,0,0\n2,0,8,1024\n",
    "0 2048 4 0 0 0 0 8 1024",
    "- - - - - -\n0|2048|4\n-|-|-\n0|0|0\n-|-|-\n0|8|1024",
    "{\"tiles\": [0, 2048, 4, 0, 0, 0, 0, 8, 1024]}",
    "0,2048,4,0,0,0,0,8,1024,",
    "0\n2048\n4\n0\n0\n0\n0\n8\n1024\n",
    "exponents: 0,11,2/0,0,0/0,3,10",
    "0x0B200003A",
    "A position to study\n0b200003a\n",
    "3 3\n0 2048 4\n0 0 0\n0 8 1024\n20480\n",
    "0:0,2048:0,4:1,\n0:0,0:0,0:0,\n0:0,8:0,1024:0,\n[20480:900]",
    "{\"event\": \"state\", \"board\": [[0,2048,4],[0,0,0],[0,8,1024]]}",
    ("'{\"grid\":{\"size\":3,\"cells\":[[null,null,null],"
     "[{\"position\":{\"x\":1,\"y\":0},\"value\":2048},null,{\"value\":8}],"
     "[{\"value\":4},null,{\"value\":1024}]]},\"score\":4}'"),
};

TEST_EACH(every_form_gives_the_same_board_with_or_without_a_size, forms) {
    ck_assert_str_eq(read_as("2048", forms[_i], NULL), SAMPLE);
    ck_assert_str_eq(read_as("2048", forms[_i], "3"), SAMPLE);
    assert_contains(read_as("2048", forms[_i], "6"), "the size is 6");
}

static const struct {
    const char *board, *size, *read;
} readings[] = {
    {"2,4,0/0,8,0/0,0,0", NULL, "120030000"},
    {"2,4,0/0,8,0/0,0,1", NULL, "240080001"},
    {"exponents:2,4,0/0,8,0/0,0,0", NULL, "240080000"},
    {"tiles: 2,4,0/0,8,0/0,0,1", NULL, "row 3: '1' in cell 3"},
    {"exponents: 2,4,0/0,64,0/0,0,0", NULL, "row 2: '64' in cell 2 is not an exponent"},
    {"64,0,0/0,3,0/0,0,0", NULL, "row 2: '3' in cell 2"},
    {"2,4,8,\n4,8,2,\n2,4,8,\n,,,", NULL, "may be 4 by 4 with blank cells or 3 by 3"},
    {"2,4,8,\n4,8,2,\n2,4,8,\n,,,", "3", "123231123"},
    {"2,4,8,\n4,8,2,\n2,4,8,\n,,,", "4", "1230231012300000"},
    {"2,,4,,\n,,,,\n,8,,,\n", NULL, "102000030"},
    {",,\n2,,4\n,,\n,8,\n2,,\n", NULL, "102030100"},
    {"n/a,0,0/0,0,0/0,0,2", NULL, "row 1: 'n/a' in cell 1"},
    {"```json\n{\"grid\":{\"size\":3.0,\"cells\":[[null,{\"value\":\"4\"},null],"
     "[null,null,null],[null,null,null]]}}\n```",
     NULL, "000200000"},
    {",2,,\n,,4,\n,8,,\n", NULL, "3 rows of 4 values"},
    {"[2 0 0 0 0 0 0 0 0 0 0 0\n 0 0 0 4]", NULL, "1000000000000002"},
    {"2,,0,0/0,0,0/0,0,2", NULL, "row 1 has 4 values, counting the blank in cell 2"},
    {"2,0,0/0,0,0/0,0,-2", NULL, "row 3: '-2' in cell 3"},
    {"2,0,0/0,two,0/0,0,0", NULL, "row 2: 'two' in cell 2"},
    {"2,O,0\n0,0,0\n0,0,0\n", NULL, "row 1: 'O' in cell 2"},
    {"2 x .\n0 0 0\n0 0 0\n", NULL, "'2 x .' has words in it"},
    {"2.5,0,0/0,0,0/0,0,0", NULL, "row 1: '2.5'"},
    {"2147483648,0,0/0,0,0/0,0,0", NULL, "row 1: '2147483648'"},
    {"18446744073709551618,0,0/0,0,0/0,0,0", NULL, "row 1: '18446744073709551618'"},
    {"2,0,0/0,0/0,0,0", NULL, "row 2 has 2 values, but other rows have 3"},
    {"2,0,0/0,0,0", "3", "2 rows, but the size is 3"},
    {"2,0,0/0,0,0/0,0,0/0,0,2", NULL, "4 rows of 3 values"},
    {"2 0 0 4 0 0 0 0 0 0", NULL, "a list of 10 values"},
    {"0,0,0/0,0,0/0,0,0", NULL, "empty"},
    {"", NULL, "empty"},
    {"0x1234", NULL, "has 4 digits"},
    {"1000o00000000000", NULL, "'o' for cell 5"},
    {"gh00z18z360001", NULL, "has 10 digits"},
    {"gh00z18z36001", NULL, "gh00z18z36001"},
    {"z37z3700000000", NULL, "more than 2^37"},
    {"{\"grid\": {\"cells\": [", NULL, "not valid JSON at line 1"},
    {"{\"score\": 4}", NULL, "neither grid.cells nor"},
    {"{\"grid\":{\"cells\":[[null,{\"position\":{\"x\":1,\"y\":0},\"value\":2}],[null,null]]}}",
     NULL, "row 2: the \"position\" in cell 1"},
};

TEST_EACH(what_could_be_read_two_ways_is_settled_by_rule_or_refused, readings) {
    assert_contains(read_as("2048", readings[_i].board, readings[_i].size), readings[_i].read);
}

static const char *const marks[][2] = {
    {"x.o.x....", "x.o.x...."},
    {"X-O/_X_/---", "x.o.x...."},
    {"X . O\n. X .\n. . .\n", "x.o.x...."},
    {" X |   | O\n---+---+---\n   | X |\n---+---+---\n   |   |\n", "x.o.x...."},
    {"┌─┬─┬─┐\n│X│ │O│\n│ │X│ │\n│ │ │ │\n└─┴─┴─┘", "x.o.x...."},
    {"[[\"X\",\"\",\"O\"],\n[\"\",\"X\",\"\"],[\"\",\"\",\"\"]]", "x.o.x...."},
    {"x,,o\r\n,x,\r\n,,\r\n", "x.o.x...."},
    {"x0o/0x0/000", "x.o.x...."},
    {"xqo/.../...", "row 1: 'q' in cell 2"},
    {"x.o/.éx/...", "row 2: 'é' in cell 2"},
    {"x.o/.x/...", "row 2 has 2 cells"},
    {"x.o/.x.", "2 rows"},
    {"xo", "2 cells"},
    {"xx.......", "2 X and 0 O"},
    {"xxxoo.o..", "O has moved after X had won"},
};

TEST_EACH(tictactoe_reads_marks_and_names_faults, marks) {
    assert_contains(read_as("tictactoe", marks[_i][0], NULL), marks[_i][1]);
}

TEST(any_text_survives_a_command_line) {
    buffer line = {0};
    position_add_escaped(&line, "a b\tc\r\nd\\n\n");
    char *text = own_text(&line);
    ck_assert_str_eq(text, "a\\sb\\tc\\nd\\\\n\\n");
    position_unescape(text);
    ck_assert_str_eq(text, "a b\tc\nd\\n\n");
}
