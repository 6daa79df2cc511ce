/* A log on its way from a page, kept in memory and never given a path. */
#ifndef WEB_UPLOAD_H
#define WEB_UPLOAD_H

#include "kit/base/common.h"

typedef struct upload {
    int fd; /* -1 unless one is under way */
    uint64_t size;
    uint64_t limit;
    int failure; /* an errno, or 0 */
    char title[128];
} upload;

/* Returns 0 or PARLOR_EFAIL. */
int upload_begin(upload *u, const char *title, uint64_t limit, parlor_error *error);

void upload_add(upload *u, const char *bytes, size_t length);

/* Returns the log's descriptor for the caller to keep, PARLOR_EFULL or PARLOR_EFAIL. */
int upload_end(upload *u, parlor_error *error);

void upload_cancel(upload *u);

#endif
