#include "basic/position_field.h"

#include "basic/html.h"
#include "kit/rules/position.h"

#include <stdlib.h>
#include <string.h>

bool position_field_decides(const json_t *game, const char *option) {
    const json_t *names = json_object_get(json_object_get(game, "position"), "decides");
    for (size_t i = 0; i < json_array_size(names); i++)
        if (str_equal(json_string_value(json_array_get(names, i)), option))
            return true;
    return false;
}

/* The field comes last in its form, so its text is the rest of the command. */
static const char *typed_in(const char *command, const char *game, const char *option) {
    char opening[64], key[64];
    PRINT(opening, "new %s ", game);
    PRINT(key, " %s=", option);
    const char *found =
        strncmp(command, opening, strlen(opening)) == 0 ? strstr(command, key) : NULL;
    return found ? found + strlen(key) : NULL;
}

void position_field_add(buffer *out, const basic_page *p, const json_t *game) {
    const char *option = json_text_at(json_object_get(game, "position"), "option");
    const char *typed = typed_in(p->questioned, json_text_at(game, "game"), option);
    char *text = str_copy(typed ? typed : "");
    position_unescape(text);
    HTML(out,
         "<br><label>A position for $, as rows or a code<br>\n"
         "<textarea name=\"position $\" rows=\"4\" cols=\"28\">\n$</textarea></label><br>\n",
         json_text_at(game, "title"), option, text);
    if (typed && *p->notice)
        HTML(out, "<em>$</em><br>\n", p->notice);
    free(text);
}

void position_field_add_code(buffer *out, const parlor_table *t) {
    enum { UNBROKEN = 32 }; /* characters that fit a phone */
    char code[PARLOR_CODE], part[UNBROKEN + 1];
    if (!t->game || !position_code(t->game, t->view, &t->standing, t->details->extra, code))
        return;
    buffer_add(out, "<p>Code of this position: <code>");
    for (size_t at = 0; at < strlen(code); at += UNBROKEN) {
        PRINT(part, "%.*s", UNBROKEN, code + at);
        HTML(out, at ? "<wbr>$" : "$", part);
    }
    buffer_add(out, "</code></p>\n");
}
