#include "store/store.h"

#include "kit/base/text.h"

#include <stdarg.h>
#include <stdlib.h>

void task_clear(task *t) {
    free(t->operand);
    json_decref(t->given);
    json_decref(t->reply);
    json_decref(t->found);
}

void task_refuse(task *t, const char *code, const char *pattern, ...) {
    parlor_error error;
    va_list arguments;
    va_start(arguments, pattern);
    set_error_list(&error, pattern, arguments);
    va_end(arguments);
    json_decref(t->reply);
    t->reply = json_error_reply(code, error.message);
}

void task_answer(task *t, json_t *line, buffer *message) {
    buffer safe = {0};
    text_add_safely(&safe, buffer_text(message), true);
    json_put(line, "message", json_string(buffer_text(&safe)));
    json_decref(t->reply);
    t->reply = line;
    buffer_free(&safe);
    buffer_free(message);
}
