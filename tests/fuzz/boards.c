/* 2048's --board, as a flag's value and as a file. The first byte chooses the size, or none. */
#include "support/fuzz.h"

#include "kit/disk/files.h"
#include "kit/present/board.h"
#include "kit/rules/position.h"
#include "match/match.h"

static const uint64_t LARGEST_SUM = (uint64_t)1 << 37;

typedef struct position {
    char size[2];
    const char *text;
    game_state state;
    parlor_view view;
} position;

static const char *option_of(const void *user, const char *name) {
    const position *p = user;
    if (str_equal(name, "size"))
        return *p->size ? p->size : NULL;
    return str_equal(name, "board") ? p->text : NULL;
}

static bool parse(position *p, const char *text) {
    const parlor_plugin *plugin = fuzz_plugin("2048");
    setup chosen;
    parlor_error error = {""};
    p->text = text;
    int status = setup_choose(&chosen, plugin, option_of, p, &p->state, &error);
    REQUIRE_OF(error.message,
               status == 1 || (status == PARLOR_EINVAL && strstr(error.message, "board")));
    if (status == 1)
        view_of(plugin->game, &p->state, &p->view);
    return status == 1;
}

static bool parse_file(position *p, const char *bytes, size_t length) {
    buffer text = {0};
    parlor_error error;
    fuzz_write("board", bytes, length);
    bool readable = read_text_file("board", &text, &error) == 0;
    REQUIRE(!readable || strcspn(buffer_text(&text), "\r") == text.length);
    buffer_add(&text, "\n");
    bool parsed = readable && parse(p, buffer_text(&text));
    buffer_free(&text);
    return parsed;
}

static uint64_t sum_of(const parlor_view *view, uint64_t highest) {
    uint64_t sum = 0;
    for (int i = 0; i < view->rows * view->columns; i++) {
        uint64_t tile = strtoull(view->cells[i].label, NULL, 10);
        REQUIRE(tile != 1 && tile <= highest && !(tile & (tile - 1)));
        sum += tile;
    }
    return sum;
}

static void check_slides(const position *p) {
    const parlor_game *game = fuzz_plugin("2048")->game;
    uint64_t sum = sum_of(&p->view, LARGEST_SUM);
    REQUIRE(sum > 0 && sum <= LARGEST_SUM && (!*p->size || p->view.rows == p->size[0] - '0'));
    parlor_move moves[PARLOR_MAX_MOVES];
    size_t count = game->moves(&p->state, moves);
    REQUIRE((count == 0) == (game->standing(&p->state).turn == PARLOR_NOBODY));
    for (size_t i = 0; i < count; i++) {
        position slid = *p;
        REQUIRE(game->play(&slid.state, moves[i], NULL) == 0);
        view_of(game, &slid.state, &slid.view);
        REQUIRE(sum_of(&slid.view, LARGEST_SUM) == sum &&
                view_difference(&p->view, &slid.view) >= 0);
    }
}

static void check_written_back(const position *p, const char *gap, const char *row_end) {
    buffer text = {0};
    for (int i = 0; i < p->view.rows * p->view.columns; i++) {
        const char *label = p->view.cells[i].label;
        buffer_join(&text, i % p->view.columns ? gap : row_end, *label ? label : "0");
    }
    position again = {.size = {p->size[0]}};
    REQUIRE(parse(&again, buffer_text(&text)) && view_difference(&p->view, &again.view) < 0);
    buffer_free(&text);
}

static void check_accepted(const position *p) {
    check_slides(p);
    char code[PARLOR_CODE];
    position again = {0};
    REQUIRE(position_code(fuzz_plugin("2048"), &p->view, &(parlor_standing){0}, "", code));
    REQUIRE(parse(&again, code) && again.view.rows == p->view.rows &&
            view_difference(&p->view, &again.view) < 0);
    if (strstr(code, "z3")) /* only a code can give a tile above 2^30 */
        return;
    check_written_back(p, ",", "/");
    check_written_back(p, "\t", "\n");
}

void fuzz(const char *text, size_t length) {
    char size = (char)('3' + ((unsigned char)*text + 3) % 6);
    if (*text == '?')
        size = '\0';
    position flag = {.size = {size}}, file = flag, windows = flag;
    if (parse(&flag, text + 1))
        check_accepted(&flag);
    bool accepted = parse_file(&file, text + 1, length - 1);
    if (accepted)
        check_accepted(&file);
    if (!is_unix_text(text + 1, length - 1))
        return;
    buffer saved = {0};
    add_as_windows_text(&saved, text + 1);
    REQUIRE(parse_file(&windows, buffer_text(&saved), saved.length) == accepted);
    REQUIRE(!accepted || view_difference(&file.view, &windows.view) < 0);
    buffer_free(&saved);
}
