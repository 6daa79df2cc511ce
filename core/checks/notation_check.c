#include "checks/notation_check.h"

#include "kit/base/text.h"
#include "kit/present/board.h"
#include "kit/rules/position.h"

#include <string.h>

static bool is_word(const char *text, size_t size, bool capitals) {
    return *text && text_is_printable(text, size) && !strpbrk(text, " \\") &&
           (capitals || !strpbrk(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
}

int notation_check_offer(const parlor_plugin *plugin, parlor_error *error) {
    const parlor_game *game = plugin->game;
    if (plugin->abi_minor < 1)
        return 0;
    if ((game->infer || game->code || game->pieces) && !position_option(plugin))
        return FAIL(error, "infer, code and pieces need an option with PARLOR_OPTION_POSITION");
    for (const parlor_option *option = plugin->options; option && option->name; option++)
        if ((option->flags & PARLOR_OPTION_INFERRED) && !game->infer)
            return FAIL(error, "%s is PARLOR_OPTION_INFERRED, but there is no infer", option->name);
    parlor_cell pieces[PARLOR_MAX_PIECES] = {0};
    size_t count = game->pieces ? game->pieces(pieces) : 0;
    if (game->pieces && (count < 1 || count > PARLOR_MAX_PIECES))
        return FAIL(error, "there must be 1 to %d pieces", PARLOR_MAX_PIECES);
    for (size_t i = 0; i < count; i++)
        if (!is_word(pieces[i].label, PARLOR_WORD, true) ||
            (pieces[i].style != PARLOR_TILE && pieces[i].style != PARLOR_PIECE))
            return FAIL(error, "piece %zu needs a label of one printable word, and a style", i);
    return 0;
}

typedef struct reading {
    const setup *played;
    const char *text;
} reading;

/* As an editor gives them: what the position decides is left out. */
static const char *option_of(const void *user, const char *name) {
    const reading *r = user;
    const parlor_option *option = game_option(r->played->game, name);
    if (option == position_option(r->played->game))
        return r->text;
    return position_decides(r->played->game, option) ? NULL : setup_option(r->played, name);
}

static int read_back(const match *m, const parlor_view *view, const char *extra, const char *text,
                     parlor_error *error) {
    const parlor_game *game = match_game(m);
    setup chosen;
    game_state state;
    if (setup_choose(&chosen, m->setup.game, option_of, &(reading){&m->setup, text}, &state,
                     error) < 0)
        return FAIL(error, "the position '%.200s' does not read back: %s", text, error->message);
    parlor_view read;
    view_of(game, &state, &read);
    char read_extra[PARLOR_EXTRA];
    position_write_extra(m->setup.game, &state, read_extra);
    if (!str_equal(extra, read_extra) || read.rows != view->rows || read.columns != view->columns ||
        view_difference(view, &read) >= 0 ||
        game->standing(&state).turn != game->standing(&m->state).turn)
        return FAIL(error, "the position '%.200s' reads back as another", text);
    return 0;
}

int notation_check(const match *m, const parlor_view *view, parlor_error *error) {
    const parlor_plugin *plugin = m->setup.game;
    parlor_standing standing = plugin->game->standing(&m->state);
    char extra[PARLOR_EXTRA];
    position_write_extra(plugin, &m->state, extra);
    if (*extra && (!is_word(extra, sizeof extra, false) || strchr(extra, '/')))
        return FAIL(error,
                    "an extra must be one printable word without capitals, backslashes or slashes");
    char code[PARLOR_CODE];
    if (position_code(plugin, view, &standing, extra, code)) {
        if (!is_word(code, sizeof code, false))
            return FAIL(error, "a code must be one printable word without capitals or backslashes");
        if (read_back(m, view, extra, code, error) < 0)
            return PARLOR_EFAIL;
    }
    if (!position_has_pieces(plugin))
        return 0;
    buffer rows = {0};
    position_add_rows(&rows, plugin->game->flags, view, extra, m->progress.ply % 2 ? "\n" : "/");
    int status = read_back(m, view, extra, buffer_text(&rows), error);
    buffer_free(&rows);
    return status;
}
