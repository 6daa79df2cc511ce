/* What a browser keeps for /basic: who it is for this visit, and for a year its name and seats.
 * Local play has one player, and so needs none of them. */
#ifndef WEB_BASIC_COOKIES_H
#define WEB_BASIC_COOKIES_H

#include "server.h"

/* Notes them in the connection, while its headers are at hand. A newcomer is given an identity. */
void cookies_read(connection *c);

/* Appends the headers that bring them up to date. Each text may be "". */
void cookies_add(buffer *out, const connection *c, const char *ticket, const char *earlier,
                 const char *name);

/* On a site, any host may get the next request. By the `stamp` of the latest page it knows that
 * its own session is out of date, and `place` is the token of the guest's seat, the code of the
 * table that they watch, or "". */
void cookies_add_place(buffer *out, const connection *c, const char *stamp, const char *place);

#endif
