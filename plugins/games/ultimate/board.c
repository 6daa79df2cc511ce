#include "board.h"

#include "kit/base/common.h"
#include "kit/rules/marks.h"

const char *const board_names[] = {"top left board",    "top board",    "top right board",
                                   "left board",        "centre board", "right board",
                                   "bottom left board", "bottom board", "bottom right board"};

line_facts lines_of[ALL_NINE + 1];

__attribute__((constructor)) static void find_lines(void) {
    static const uint16_t lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    for (unsigned set = 0; set <= ALL_NINE; set++)
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            uint16_t lacking = (uint16_t)(lines[i] & ~set);
            if (!lacking)
                lines_of[set].complete |= lines[i];
            else if (!(lacking & (lacking - 1)))
                lines_of[set].completing |= lacking;
        }
}

size_t board_moves(const board *b, parlor_move moves[CELLS]) {
    size_t count = 0;
    for (unsigned boards = board_choices(b); boards; boards &= boards - 1) {
        int small = __builtin_ctz(boards);
        for (unsigned spots = board_free_spots(b, (unsigned)small); spots; spots &= spots - 1)
            moves[count++] = (parlor_move)(NINE * small + __builtin_ctz(spots));
    }
    return count;
}

int board_from_marks(board *b, const char *marks, parlor_error *error) {
    board made = {.sent = ANY_BOARD};
    int counts[2] = {0, 0};
    for (int move = 0; move < CELLS; move++) {
        char mark = marks[board_transpose(move)];
        if (mark == '.')
            continue;
        made.marks[mark == 'o'][move / NINE] |= (uint16_t)(1U << move % NINE);
        counts[mark == 'o']++;
    }
    for (unsigned small = 0; small < NINE; small++) {
        board_settle(&made, 0, small);
        board_settle(&made, 1, small);
        if ((made.won[0] & made.won[1]) >> small & 1)
            return INVALID(error, "no game leads to this board: X and O have both won the %s",
                           board_names[small]);
    }
    bool has_won[] = {lines_of[made.won[0]].complete, lines_of[made.won[1]].complete};
    if (marks_check_turns(counts, has_won, error) < 0)
        return PARLOR_EINVAL;
    made.turn = counts[0] > counts[1];
    *b = made;
    return 0;
}
