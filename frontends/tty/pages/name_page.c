#include "pages/name_page.h"

#include "terminal/keys.h"
#include "widgets/panel.h"

#include <string.h>

enum { NAME_WIDTH = 42 };

void name_page_open(name_page *n, const char *name) {
    PRINT(n->name, "%s", name);
    n->selected = true;
    n->sent = false;
}

static void erase_character(char *text) {
    size_t length = strlen(text);
    while (length > 0 && (text[--length] & 0xC0) == 0x80) {
    }
    text[length] = '\0';
}

bool name_page_press(name_page *n, int key, buffer *command) {
    if (key >= PRESS_PASTED + ' ' && !key_is_click(key)) /* a pasted line break sends nothing */
        key -= PRESS_PASTED;
    bool types = key >= ' ' && key <= UINT8_MAX;
    bool edits = types || key_is_backspace(key) || key == CONTROL('U');
    if (n->selected && edits)
        n->name[0] = '\0';
    if (edits || (key >= PRESS_LEFT && key <= PRESS_END))
        n->selected = false;
    size_t length = strlen(n->name);
    n->sent = key_is_enter(key);
    if (n->sent) {
        buffer_clear(command);
        buffer_print(command, "name %s", n->name);
    } else if (key_is_backspace(key)) {
        erase_character(n->name);
    } else if (key == CONTROL('U')) {
        n->name[0] = '\0';
    } else if (types && length + 1 < sizeof n->name) {
        n->name[length] = (char)key;
        n->name[length + 1] = '\0';
    }
    return n->sent;
}

void name_page_draw(const name_page *n, const palette *p, const char *notice) {
    char text[PARLOR_NAME + 1];
    PRINT(text, "%s_", n->name);
    area inside =
        panel_draw(p, (extent){1, NAME_WIDTH}, "Your name", notice, "enter keep   esc cancel");
    canvas_text(inside, ALIGN_CENTRE, n->selected ? p->selected : p->strong, text);
}
