/* Just enough of a browser to talk to the web frontend. `site` is HOST:PORT. */
#ifndef SUPPORT_WEB_H
#define SUPPORT_WEB_H

#include "support/test.h"

/* Waits for the address. */
NEVER_NULL const char *web_site(const process *server);

/* Each returns the whole response. `headers` are whole lines. */
NEVER_NULL const char *web_exchange(const char *site, const char *request);
NEVER_NULL const char *web_get(const char *site, const char *path, const char *headers);
NEVER_NULL const char *web_post(const char *site, const char *headers, const char *form);

#define assert_status(response, code) ck_assert_str_eq(textf("%.3s", (response) + 9), #code)

/* What stands between the first `before` and the next `after`. */
NEVER_NULL const char *between(const char *text, const char *before, const char *after);

NEVER_NULL const char *upgrade_request(const char *site, const char *path, const char *headers);

/* A WebSocket, read up to its first `table` message. */
NEVER_NULL stream *tab_connect(const char *site, const char *path);
NEVER_NULL stream *tab_connect_with_window(const char *site, const char *path, int receive_buffer);
NEVER_NULL stream *tab_upgrade(stream *connected, const char *request);
void tab_say(stream *tab, const char *command);
void tab_upload(stream *tab, const char *name, const char *log);

/* Reads past other messages to the next of this name. */
NEVER_NULL json_t *tab_await(stream *tab, const char *name);
NEVER_NULL json_t *tab_ask(stream *tab, const char *command, const char *name);

/* The next message among the bytes that have been read already, or NULL. It never waits. */
json_t *tab_take(stream *tab);

/* Reads past messages to the closing frame, and returns its status. */
int tab_await_close(stream *tab);

/* The WebSocket's own pings, which no page sees. The first reads past messages to the next one. */
void tab_answer_ping(stream *tab);
void tab_send_ping(stream *tab);

#endif
