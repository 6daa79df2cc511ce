/* The handlers of the command language. Each answers with at least one line, opens a request, or
 * has its command repeated. */
#ifndef HOST_COMMANDS_H
#define HOST_COMMANDS_H

#include "host/clients/reply.h"
#include "host/clients/request.h"
#include "host/tables/attendance.h"

/* `rest` is what follows the command's name, trimmed. */
typedef void command_handler(parlor_client *client, char *rest);

/* clang-format off */
command_handler command_hint, command_autoplay, command_review, command_rewind; /* coach.c */
command_handler command_continue, command_takeover;                             /* continuing.c */
command_handler command_games;                                                  /* games.c */
command_handler command_name, command_rename, command_bot;                      /* names.c */
command_handler command_chase;                                                  /* past.c */
command_handler command_cell, command_new, command_undo, command_legal,
    command_state;                                                              /* play.c */
command_handler command_check, command_code;                                    /* positions.c */
command_handler command_history, command_replay, command_scores, command_best,
    command_standings;                                                          /* records.c */
command_handler command_pause, command_play, command_seek, command_speed;       /* seek.c */
command_handler command_list, command_watch, command_join, command_rejoin,
    command_resign, command_leave, command_away, command_stats;                 /* tables.c */
/* clang-format on */

/* Returns false, with no reply, if `word` is no move of the game at the client's table. */
bool command_move(parlor_client *client, const char *word, const char *rest);

/* Whether a command asks for a step in the game at the client's table. */
bool command_changes_game(const parlor_client *client, const char *word, const char *rest);

/* Under serve: moves a client to a replay of the game with that id. */
void past_show(parlor_client *client, char *id, bool at_once);

/* Each replies with the error itself when it returns false. */
bool require_awake(parlor_client *client);
bool require_game(parlor_client *client);
bool require_right(parlor_client *client, uint32_t rights); /* any of them, if there are any */

/* Makes the name of --name the default, unless config.ini has one or no scores are kept. */
void remember_name_flag(core *c);

#endif
