/* A `hint` reply as a sentence. The JSON may come from another host. */
#ifndef KIT_HINT_TEXT_H
#define KIT_HINT_TEXT_H

#include "kit/base/json.h"

/* "Best: left (71% to reach 8192). Then up (120 points worse, 70%), down (3400 points worse, 52%)."
 */
void hint_add_text(buffer *out, const json_t *hint);

/* Only the first words of that, which are not yet safe to print: "Best: left (71% to reach 8192)".
 */
void hint_add_best(buffer *out, const json_t *hint);

/* From 0 to 100, which are kept for certainties. */
int chance_percent(double chance);

/* How many of its moves, from the best on, are worth showing. */
size_t hint_shown(const json_t *hint);

#endif
