/* The files of page/, which the build turns into constants. */
#ifndef WEB_ASSETS_H
#define WEB_ASSETS_H

#include <stddef.h>

typedef struct asset_form {
    const char *bytes;
    size_t length;
} asset_form;

typedef struct asset {
    const char *path; /* as it is requested; NULL ends the list */
    asset_form plain;
    asset_form gzipped;
} asset;

extern const asset assets[];

/* A hash of them all. index.html asks for the others as /v/VERSION/PATH. */
extern const char assets_version[];

#endif
