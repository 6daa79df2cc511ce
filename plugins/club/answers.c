#include "answers.h"

#include "kit/base/text.h"

#include <stdarg.h>

void letter_write(letter *l, json_t *line) {
    buffer_clear(&l->line);
    buffer_clear(&l->text);
    PRINT(l->name, "%s", json_text_at(line, "event"));
    text_add_safely(&l->text, json_text_at(line, "message"), true);
    if (str_equal(l->name, "account") && json_object_get(line, "key"))
        buffer_print(&l->text, "\nKeep this, to come back with: login %s",
                     json_text_at(line, "key"));
    json_add_line(&l->line, line, JSON_REAL_PRECISION(10));
}

void letter_free(letter *l) {
    buffer_free(&l->line);
    buffer_free(&l->text);
}

parlor_event letter_event(const letter *l, bool fleeting) {
    return (parlor_event){.name = l->name,
                          .line = buffer_text(&l->line),
                          .length = l->line.length,
                          .text = buffer_text(&l->text),
                          .fleeting = fleeting};
}

void tell(const club *c, parlor_client *client, json_t *line) {
    letter l = {0};
    letter_write(&l, line);
    parlor_event event = letter_event(&l, false);
    c->hosting->tell(client, &event);
    letter_free(&l);
}

void tell_other_hosts(const club *c, json_t *news) {
    buffer text = {0};
    json_add(&text, news, JSON_REAL_PRECISION(10));
    if (c->peers)
        c->peers->broadcast(c->peers, buffer_text(&text));
    buffer_free(&text);
}

void answer(const club *c, parlor_request *request, json_t *line) {
    buffer text = {0};
    json_add(&text, line, JSON_REAL_PRECISION(10));
    c->host->answer(request, buffer_text(&text), NULL);
    buffer_free(&text);
}

void answer_nothing(const club *c, parlor_request *request) {
    c->host->answer(request, NULL, NULL);
}

void answer_error(const club *c, parlor_request *request, const char *code, const char *pattern,
                  ...) {
    parlor_error error;
    va_list arguments;
    va_start(arguments, pattern);
    set_error_list(&error, pattern, arguments);
    va_end(arguments);
    answer(c, request, json_error_reply(code, error.message));
}
