/* The theme files as a style sheet. */
#ifndef WEB_PALETTE_H
#define WEB_PALETTE_H

#include "kit/base/json.h"

#include <parlor/service.h>

typedef struct palette {
    buffer css;
    json_t *names;
    json_t *chosen; /* the name that the user gave, or NULL */
} palette;

/* Returns 0, or PARLOR_EINVAL if the chosen theme cannot be read. Others are then left out. */
int palette_load(palette *p, const parlor_host *host, parlor_error *error);
void palette_free(palette *p);

#endif
