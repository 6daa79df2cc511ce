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
PRINTF_LIKE(3, 4)
void reply_error(parlor_client *client, const char *code, const char *pattern, ...);

#endif
