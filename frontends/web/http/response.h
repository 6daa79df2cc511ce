/* Answers to requests. After each, the connection closes or goes back to the listener, so that
 * every request passes the same caps and deadlines. */
#ifndef WEB_RESPONSE_H
#define WEB_RESPONSE_H

#include "server.h"

#include <libwebsockets.h>

enum { MOST_HEAD = 8192, MOST_FORM = 4096, SEND_PIECE = 16384 };

typedef enum caching { CACHE_NEVER, CACHE_AND_ASK, CACHE_FOR_EVER } caching;

typedef struct response {
    int status;
    const char *type;
    const char *headers; /* whole lines, or NULL */
    const char *body;
    size_t length;
    caching kept;
} response;

/* Copies a header of the request, or "" if it is absent. */
void http_header(const connection *c, enum lws_token_indexes name, char value[MOST_HEAD]);

/* Pages and redirections name paths from the root. Where the public URL has a path, that is put in
 * front of them as they are sent. This tells whether a body of that type is changed so. */
bool http_rewrites(const connection *c, const char *type);

void http_respond(connection *c, const response *r);

/* The body is `r->length` bytes from `fd`, which it takes over. */
void http_respond_with_file(connection *c, const response *r, int fd);

void http_redirect(connection *c, const char *path);
void http_refuse(connection *c, int status, const char *why);
void http_add_refusal(buffer *out, int status, const char *why);

/* Returns false once the connection should close. */
bool http_send_some(connection *c);

#endif
