#include "kit/teaching/lesson_text.h"

#include "kit/base/text.h"

void lesson_add_verdict(buffer *out, const json_t *verdict) {
    const char *const parts[] = {json_text_at(verdict, "reason"), json_text_at(verdict, "cost")};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_add_safely(out, parts[i], false);
        buffer_add(out, *parts[i] ? "\n" : "");
    }
}

void lesson_add_line(buffer *out, const json_t *lesson) {
    const json_t *line = json_object_get(lesson, "line");
    for (size_t i = 0; i < json_array_size(line); i++) {
        buffer_add(out, i ? ", " : "The better line: ");
        text_add_safely(out, json_text_at(json_array_get(line, i), "move"), false);
    }
    buffer_add(out, json_array_size(line) ? ".\n" : "");
}
