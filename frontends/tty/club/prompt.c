#include "club/prompt.h"

#include "terminal/keys.h"
#include "widgets/panel.h"

#include "kit/base/text.h"

#include <string.h>

enum { PROMPT_WIDTH = 60 };

void prompt_open(prompt *p, const deed *d) {
    *p = (prompt){.query = d->query};
    PRINT(p->command, "%s", d->command);
}

/* A code may be pasted as the whole address that carries it. */
static const char *without_address(const char *text) {
    const char *mark = strstr(text, "://") ? strpbrk(text, "#") : NULL;
    if (mark)
        return strchr(mark, '=') ? strchr(mark, '=') + 1 : mark + 1;
    return strstr(text, "://") ? strrchr(text, '/') + 1 : text;
}

void prompt_type(prompt *p, int key, buffer *command) {
    bool pasted = key >= PRESS_PASTED && !key_is_click(key);
    key -= pasted ? PRESS_PASTED : 0;
    if (key == PRESS_ESCAPE) {
        *p = (prompt){0};
    } else if (!key_is_enter(key) && key != '\t') {
        text_field_press(&p->field, key);
    } else if (!pasted && key != '\t') {
        char typed[DEED_TEXT];
        PRINT(typed, "%s", p->field.text);
        const char *text = without_address(text_trim(typed));
        p->sent = *text;
        if (p->sent)
            buffer_print(command, "%s %s", p->command, text);
    }
}

void prompt_answer(prompt *p, bool agreed, buffer *command) {
    if (agreed)
        buffer_add(command, p->command);
    p->query = NULL;
}

void prompt_draw(const prompt *p, const palette *colours, const char *notice) {
    const query *q = p->query;
    int told = canvas_count_rows(q->about, panel_width(PROMPT_WIDTH));
    area inside = panel_draw(colours, (extent){told + 2, PROMPT_WIDTH}, q->title, notice,
                             q->takes_text ? "enter send   esc cancel" : "y yes   n no");
    area last = area_row(inside, inside.height - 1);
    inside.height--;
    canvas_wrapped(inside, 0, ALIGN_LEFT, colours->plain, q->about);
    if (q->takes_text)
        text_field_draw(&p->field,
                        area_after(last, canvas_text(last, ALIGN_LEFT, colours->strong, "> ")),
                        colours, true);
    else
        canvas_text(last, ALIGN_CENTRE, colours->question, " Go ahead? y/n ");
}
