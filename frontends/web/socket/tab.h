/* A page on a WebSocket: one client of the host. */
#ifndef WEB_TAB_H
#define WEB_TAB_H

#include "web.h"

typedef struct tab tab;

/* Sets `c->tab`. One that the host has no room for only says so. */
void tab_open(connection *c);
void tab_free(tab *t);

/* Takes a piece of a message. */
void tab_receive(tab *t, const char *bytes, size_t length);

/* Returns false once the connection should close. */
bool tab_send_some(tab *t);

/* Says `bye` after everything that is due to it, and then closes. */
void tab_dismiss(tab *t);

void tabs_notice_change(room *r);
void tabs_warn(web *w, const char *text);

#endif
