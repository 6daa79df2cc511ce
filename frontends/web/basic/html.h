/* Markup, with text that stays text. */
#ifndef WEB_BASIC_HTML_H
#define WEB_BASIC_HTML_H

#include "kit/base/buffer.h"

/* Writes `markup` with the next of `texts`, escaped, for each '$'. Nothing else adds text. */
#define HTML(out, markup, ...) add_html(out, markup, (const char *const[]){__VA_ARGS__, NULL})

void add_html(buffer *out, const char *markup, const char *const *texts);

#endif
