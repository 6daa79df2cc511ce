/* What has to be known of a request's head, or done to it, before libwebsockets parses it. */
#ifndef WEB_HEAD_H
#define WEB_HEAD_H

#include "kit/base/buffer.h"

/* Whether the request line ends in HTTP/1.1. The library does not tell. */
bool head_is_http_1_1(const buffer *head);

/* False only for a GET or HEAD that surely has none. */
bool head_may_have_body(const buffer *head);

/* Drops offers to upgrade to anything but a WebSocket, such as that of `curl --http2`. A server may
 * ignore them and answer in HTTP/1.1, which the library cannot be told to do. */
void head_decline_upgrades(buffer *head);

/* Takes `prefix`, the path of the public URL, off the request's path unless a proxy has done so.
 * Also takes the name out of /player/NAME: only the page reads it, and the library would decode it
 * and resolve its slashes and dots. */
void head_simplify_target(buffer *head, const char *prefix);

/* What all the headers of that name say, with commas between them. Free it. */
char *head_values(const buffer *head, const char *name);

#endif
