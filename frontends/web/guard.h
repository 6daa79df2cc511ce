/* Tells requests of our own pages from those that another site makes a browser send. */
#ifndef WEB_GUARD_H
#define WEB_GUARD_H

#include "kit/io/address.h"

enum { SECRET_TEXT = 33, TOKEN_TEXT = 65 };

typedef struct guard {
    address bound;           /* as the user wrote it */
    address public_address;  /* its host is "" unless there is a public URL */
    char public_origin[300]; /* as browsers write it in Origin */
    bool secure;             /* the public URL is https */
    char secret[SECRET_TEXT];
} guard;

/* `public_url` may be NULL. Returns 0 or PARLOR_EINVAL. */
int guard_open(guard *g, const char *bound, const char *public_url, parlor_error *error);

bool guard_knows_host(const guard *g, const char *host);
bool guard_knows_origin(const guard *g, const char *origin, const char *host);

/* 128 random bits in hexadecimal. */
void draw_secret(char text[SECRET_TEXT]);

/* What the forms that are sent to this visitor carry. */
void guard_token(const guard *g, const char *visitor, char token[TOKEN_TEXT]);
bool guard_knows_token(const guard *g, const char *visitor, const char *token);

#endif
