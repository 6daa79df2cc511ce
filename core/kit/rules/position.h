/* Positions as text: what a game offers for setting one up, and how that text fits a command. */
#ifndef KIT_POSITION_H
#define KIT_POSITION_H

#include "kit/base/buffer.h"

#include <parlor/game.h>

/* The option that sets up a position, or NULL. */
const parlor_option *position_option(const parlor_plugin *game);

/* These ask for what came with ABI 1.1, and answer false for a game that is older. */
bool position_decides(const parlor_plugin *game, const parlor_option *option);
bool position_has_pieces(const parlor_plugin *game);
bool position_has_codes(const parlor_plugin *game);
bool position_code(const parlor_plugin *game, const parlor_view *view,
                   const parlor_standing *standing, const char *extra, char code[PARLOR_CODE]);
bool position_has_extra(const parlor_plugin *game);

/* Writes "" for a game that has none. */
void position_write_extra(const parlor_plugin *game, const void *state, char extra[PARLOR_EXTRA]);

/* Appends the labels and the extra as a game with pieces reads them. `flags` are the game's. */
void position_add_rows(buffer *out, uint32_t flags, const parlor_view *view, const char *extra,
                       const char *row_end);

/* A command is one line of words. In a position, \n stands for a line's end, \t for a tab, \s for a
 * space and \\ for a backslash. */
void position_add_escaped(buffer *out, const char *text);
void position_unescape(char *text);

#endif
