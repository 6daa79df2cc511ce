/* Tells requests of our own pages from those that another site makes a browser send. */
#ifndef WEB_ORIGIN_CHECK_H
#define WEB_ORIGIN_CHECK_H

#include "kit/base/secrets.h"
#include "kit/io/address.h"

enum { TOKEN_TEXT = 65 };

typedef struct origin_check {
    address bound;           /* as the user wrote it */
    address public_address;  /* its host is "" unless there is a public URL */
    char public_origin[300]; /* as browsers write it in Origin */
    char prefix[100];        /* its path, such as "/parlor"; or "" */
    bool secure;             /* the public URL is https */
    char secret[SECRET_TEXT];
} origin_check;

/* `public_url` may be NULL. Returns 0 or PARLOR_EINVAL. */
int origin_check_open(origin_check *check, const char *bound, const char *public_url,
                      parlor_error *error);

bool is_own_host(const origin_check *check, const char *host);
bool is_own_origin(const origin_check *check, const char *origin, const char *host);

/* What the forms that are sent to this visitor carry. */
void form_token(const origin_check *check, const char *visitor, char token[TOKEN_TEXT]);
bool is_form_token(const origin_check *check, const char *visitor, const char *token);

#endif
