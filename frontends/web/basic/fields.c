#include "basic/fields.h"

#include "http/response.h"
#include "kit/rules/position.h"

#include <string.h>

static void add_field(buffer *command, const char *key, const char *value, bool *pressed) {
    if (strncmp(key, "do ", 3) == 0) {
        *pressed = true;
        buffer_join(command, " ", key + 3);
    } else if (str_equal(key, "do")) {
        buffer_join(command, " ", value);
    } else if (strncmp(key, "position ", 9) == 0) {
        buffer_print(command, " %s=", key + 9);
        position_add_escaped(command, value);
    } else {
        buffer_join(command, " ", key);
        buffer_print(command, "=%s", value);
    }
}

/* On a site only the latest page has a good token, so a reload cannot send a move again. */
static bool is_own_token(const connection *c, const char *token) {
    const char *key = c->web->is_one_of_many ? c->stamp : c->visitor;
    return (*key || !c->web->is_one_of_many) && is_form_token(&c->web->origin_check, key, token);
}

bool fields_read(connection *c, buffer *command, bool *pressed) {
    char form[MOST_FORM + 1];
    PRINT(form, "%s", buffer_text(&c->form));
    bool genuine = false;
    char *rest;
    for (char *key = strtok_r(form, "&", &rest); key; key = strtok_r(NULL, "&", &rest)) {
        char *value = strchr(key, '=');
        if (!value)
            continue;
        *value++ = '\0';
        if (lws_urldecode(key, key, MOST_FORM) < 0 || lws_urldecode(value, value, MOST_FORM) < 0)
            return false;
        if (str_equal(key, "token"))
            genuine = is_own_token(c, value);
        else if (str_equal(key, "invitation"))
            PRINT(c->invitation, "%.*s", (int)strspn(value, CODE_CHARACTERS), value);
        else
            add_field(command, key, value, pressed);
    }
    return genuine;
}
