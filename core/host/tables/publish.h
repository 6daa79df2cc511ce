/* Turns a table's steps into events and delivers them, in one order for everyone: to the services,
 * then to each client in turn. Never from inside a listener. */
#ifndef HOST_PUBLISH_H
#define HOST_PUBLISH_H

#include "host/tables/table.h"

/* Who hears of a step. */
enum {
    TO_CLIENTS = 1 << 0,
    TO_LOGS = 1 << 1, /* services get its `log_line` */
    TO_JOURNAL = 1 << 2,
    TO_ALL = TO_CLIENTS | TO_LOGS | TO_JOURNAL,
};

/* Shows a step that the match has just taken. `effects` may be NULL. */
void table_publish(table *t, const step *s, const parlor_effects *effects, int audience);

/* The present position as a `state`: for an audience, or as a reply to one client. */
void table_publish_state(table *t, int audience);
void table_send_state(table *t, parlor_client *client);

/* Appends that line, as anyone may see it. */
void table_encode_state(const table *t, buffer *line);

/* Sends everyone at the table a line that has no `seq`. Releases `line`. */
void table_publish_news(table *t, json_t *line, const char *text);

/* The same for a line that has been made elsewhere. */
void table_announce(table *t, const parlor_event *news);

#endif
