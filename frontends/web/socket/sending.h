/* What goes to a tab: the host's events become frames, which wait in its backlog for the socket. */
#ifndef WEB_SENDING_H
#define WEB_SENDING_H

#include "socket/tab.h"

/* A tab whose backlog has more bytes than this skips its table's events, and is not read. */
enum { MOST_BEHIND = 1 << 20 };

/* The listener of the tab's client. `user` is the tab. */
void tab_hear(void *user, const parlor_event *event);

/* Takes over one hold on `f`. */
void tab_queue(tab *t, frame *f);
void tab_queue_error(tab *t, const char *code, const char *why);
void tab_warn(tab *t, frame *warning);

/* A tab that is due is flushed before the loop waits. */
void tab_make_due(tab *t);
void tab_cancel_due(tab *t);

/* Writes until nothing is left, or the tab is `blocked`. */
void tab_send_all(tab *t);

/* Gives up its client. From here on it only sends what is left. */
void tab_finish(tab *t);

/* The same, with `bye` as its last message. */
void tab_dismiss(tab *t);

/* Drops what is left, too. libwebsockets then finds the socket closed, whether or not it was
 * waiting to write. */
void tab_cut_off(tab *t);

#endif
