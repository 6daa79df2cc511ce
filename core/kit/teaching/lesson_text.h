/* The parts of a review's moment, or of a drill's answer, as lines that are safe to print. */
#ifndef KIT_LESSON_TEXT_H
#define KIT_LESSON_TEXT_H

#include "kit/base/json.h"

/* Why a move is worse than the best one, and what it costs; nothing for the best one. */
void lesson_add_verdict(buffer *out, const json_t *verdict);

/* "The better line: left, up, up." */
void lesson_add_line(buffer *out, const json_t *lesson);

#endif
