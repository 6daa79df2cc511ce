/* The theme files as a style sheet. */
#ifndef WEB_THEME_CSS_H
#define WEB_THEME_CSS_H

#include "kit/base/json.h"

#include <parlor/service.h>
#include <sha2.h>

typedef struct theme_css {
    buffer css;
    char version[SHA256_DIGEST_STRING_LENGTH]; /* its hash */
    json_t *names;
    json_t *chosen; /* the name that the user gave, or NULL */
} theme_css;

/* Returns 0, or PARLOR_EINVAL if the chosen theme cannot be read. Others are then left out. */
int theme_css_load(theme_css *sheet, const parlor_host *host, parlor_error *error);
void theme_css_free(theme_css *sheet);

#endif
