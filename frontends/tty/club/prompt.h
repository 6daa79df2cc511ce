/* A question that stands between a row and its command: a line to type, or yes or no. */
#ifndef TTY_PROMPT_H
#define TTY_PROMPT_H

#include "club/sheet.h"
#include "widgets/text_field.h"

/* All zeroes is a closed one. */
typedef struct prompt {
    const query *query; /* or NULL */
    char command[DEED_TEXT];
    text_field field;
    bool sent; /* and not yet answered; a refusal lets the user try again */
} prompt;

void prompt_open(prompt *p, const deed *d);

static inline bool prompt_takes_text(const prompt *p) {
    return p->query && p->query->takes_text;
}

/* Each appends the command once the user has agreed to it. */
void prompt_type(prompt *p, int key, buffer *command);
void prompt_answer(prompt *p, bool agreed, buffer *command);

void prompt_draw(const prompt *p, const palette *colours, const char *notice);

#endif
