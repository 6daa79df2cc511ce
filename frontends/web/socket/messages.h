/* What pages are told beyond the lines of the protocol. docs/browser.md lists the fields. */
#ifndef WEB_MESSAGES_H
#define WEB_MESSAGES_H

#include "web.h"

NEVER_NULL frame *message_hello(const web *w);

/* An event's line; one with a position gains the view, the effects and a sentence. */
NEVER_NULL frame *message_event(const parlor_event *event, narrator *n);

/* `table` may be NULL. */
NEVER_NULL frame *message_table(const parlor_table *table, const viewpoint *from);

/* The first entries of a `tables` reply, with their boards. */
NEVER_NULL frame *message_lobby(const web *w, const parlor_event *tables);

#endif
