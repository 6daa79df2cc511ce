/* Rows of `parlor stats --json` for people. They may come from another host; the text is safe to
 * print. */
#ifndef KIT_PROGRESS_TEXT_H
#define KIT_PROGRESS_TEXT_H

#include "kit/base/json.h"

/* "ada: 2048, rules=classic size=4", without a newline. */
void progress_add_title(buffer *out, const json_t *row);

/* One row's figures, graphs and records, as lines. Headings are those that end in a colon. */
void progress_add_page(buffer *out, const json_t *row, int columns, bool unicode);

/* All rows in sentences, without graphs or a last newline. */
void progress_add_sentences(buffer *out, const json_t *rows);

#endif
