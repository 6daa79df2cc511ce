#include "kit/rules/position.h"

#include <string.h>

static const char MEANT[] = "\n\t \\";
static const char WRITTEN[] = "nts\\";

const parlor_option *position_option(const parlor_plugin *game) {
    for (const parlor_option *option = game->options; option && option->name; option++)
        if (option->flags & PARLOR_OPTION_POSITION)
            return option;
    return NULL;
}

bool position_decides(const parlor_plugin *game, const parlor_option *option) {
    return game->abi_minor >= 1 && (option->flags & PARLOR_OPTION_INFERRED) && game->game->infer;
}

bool position_has_pieces(const parlor_plugin *game) {
    return game->abi_minor >= 1 && game->game->pieces && position_option(game);
}

bool position_has_codes(const parlor_plugin *game) {
    return game->abi_minor >= 1 && game->game->code;
}

bool position_code(const parlor_plugin *game, const parlor_view *view,
                   const parlor_standing *standing, const char *extra, char code[PARLOR_CODE]) {
    *code = '\0';
    if (position_has_codes(game))
        game->game->code(view, standing, extra, code);
    return *code != '\0';
}

bool position_has_extra(const parlor_plugin *game) {
    return game->abi_minor >= 1 && game->game->write_extra;
}

void position_write_extra(const parlor_plugin *game, const void *state, char extra[PARLOR_EXTRA]) {
    *extra = '\0';
    if (position_has_extra(game))
        game->game->write_extra(state, extra);
}

void position_add_rows(buffer *out, uint32_t flags, const parlor_view *view, const char *extra,
                       const char *row_end) {
    const char *empty = flags & PARLOR_GAME_NUMERIC ? "0" : ".";
    for (int i = 0; i < view->rows * view->columns; i++) {
        if (i)
            buffer_add(out, i % view->columns ? " " : row_end);
        buffer_add(out, *view->cells[i].label ? view->cells[i].label : empty);
    }
    if (*extra)
        buffer_print(out, "%s%s", row_end, extra);
}

void position_add_escaped(buffer *out, const char *text) {
    for (; *text; text++) {
        if (text[0] == '\r' && text[1] == '\n')
            continue;
        const char *special = strchr(MEANT, *text == '\r' ? '\n' : *text);
        if (special)
            buffer_print(out, "\\%c", WRITTEN[special - MEANT]);
        else
            buffer_append(out, text, 1);
    }
}

void position_unescape(char *text) {
    char *to = text;
    for (; *text; text++) {
        const char *special = text[0] == '\\' && text[1] ? strchr(WRITTEN, text[1]) : NULL;
        *to++ = (char)(special ? MEANT[special - WRITTEN] : *text);
        text += special != NULL;
    }
    *to = '\0';
}
