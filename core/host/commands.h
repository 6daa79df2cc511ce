/* The command language. Each handler answers with at least one line, or opens a request. */
#ifndef HOST_COMMANDS_H
#define HOST_COMMANDS_H

#include "host/client.h"

/* `line` is NUL-terminated and may be changed. */
void command_run(parlor_client *client, char *line, size_t length);

bool command_exists(const char *name);

/* `rest` is what follows the command's name, trimmed. */
typedef void command_handler(parlor_client *client, char *rest);

command_handler command_name, command_replay, command_leave, command_takeover, command_games;
command_handler command_cell, command_new, command_undo, command_legal, command_state;
command_handler command_pause, command_play, command_seek, command_speed;
command_handler command_list, command_watch, command_join, command_rejoin, command_resign;
command_handler command_stats, command_hint, command_autoplay, command_review, command_rewind;

/* A page, from 1, of the open tables. */
void reply_tables(parlor_client *client, uint64_t page);

/* Returns false, with no reply, if `word` is no move of the game at the client's table. */
bool command_move(parlor_client *client, const char *word, const char *rest);

/* Each replies with the error itself when it returns false. */
bool require_game(parlor_client *client);
bool require_right(parlor_client *client, uint32_t rights); /* any of them */

#endif
