/* Replies: lines for the one client that asked. */
#ifndef HOST_REPLY_H
#define HOST_REPLY_H

#include "host/clients/client.h"

/* Releases `line`. `text` is the same for people, and is made safe here. */
void client_reply(parlor_client *client, json_t *line, const char *text);

/* For a long reply that was made elsewhere: `line` has its newline, and `text` is safe. */
void reply_ready_made(parlor_client *client, const char *name, const buffer *line,
                      const buffer *text);

void reply_ok(parlor_client *client, const char *text);

/* The `ok` for one who has left that table, for good or for a while. */
void reply_left(parlor_client *client, const char *table_name);
void reply_away(parlor_client *client, const char *table_name, bool keeps_seat);

#define CUT_OFF "the host cannot reach its database; play goes on once that is back"

/* That error. Its `paused` tells a program to try again. */
void reply_cut_off(parlor_client *client);

PRINTF_LIKE(3, 4)
void reply_error(parlor_client *client, const char *code, const char *pattern, ...);

#endif
