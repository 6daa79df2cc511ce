/* A `hint` reply as a sentence. The JSON may come from another host. */
#ifndef KIT_HINT_TEXT_H
#define KIT_HINT_TEXT_H

#include "kit/base/json.h"

/* "Best: left. Then up (120 points worse), down (3400 points worse)." */
void hint_add_text(buffer *out, const json_t *hint);

#endif
