/* Cuts a byte stream into lines, in bounded memory. Blank lines, line endings and byte-order marks
 * are dropped. */
#ifndef KIT_LINES_H
#define KIT_LINES_H

#include "kit/base/buffer.h"

/* Start one as (lines){.limit = N}. */
typedef struct lines {
    size_t limit;
    buffer pending;
    uint64_t count; /* lines passed so far, blank ones too */
    bool skipping;  /* the rest of a line that was too long */
    bool ended;     /* set by the owner once the stream has no more */
    bool begun;
} lines;

/* Not NUL-terminated, and valid until the next call. */
typedef struct line {
    const char *text;
    size_t length; /* limit + 1 for a line that is too long; the rest of it is skipped */
    uint64_t number;
    bool unfinished; /* the stream ended before its newline */
    bool first;      /* no line but blank ones came before it */
} line;

void lines_add(lines *reader, const char *bytes, size_t length);

/* Returns false when it needs more bytes. A reader with nothing pending holds no memory. */
bool lines_next(lines *reader, line *next);

void lines_free(lines *reader);

/* Whether `part` is in the line. `rare` is a byte of `part` that lines seldom have. */
bool line_has(const line *l, const char *part, char rare);

#endif
