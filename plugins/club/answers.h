/* Lines for clients. Each has a `message`, which is also its text for people. */
#ifndef CLUB_ANSWERS_H
#define CLUB_ANSWERS_H

#include "club.h"

/* A line that is made once, perhaps on another thread, and sent to any number. */
typedef struct letter {
    char name[PARLOR_WORD];
    buffer line, text;
} letter;

/* Replaces what the letter had. Releases `line`. */
void letter_write(letter *l, json_t *line);
void letter_free(letter *l);
parlor_event letter_event(const letter *l, bool fleeting);

/* Each releases `line`. The first is unasked. */
void tell(const club *c, parlor_client *client, json_t *line);
void answer(const club *c, parlor_request *request, json_t *line);

/* Releases `news`, which sharing.c hands on at each. A lone host has nobody to tell. */
void tell_other_hosts(const club *c, json_t *news);

/* For a request whose answer has been told. */
void answer_nothing(const club *c, parlor_request *request);

PRINTF_LIKE(4, 5)
void answer_error(const club *c, parlor_request *request, const char *code, const char *pattern,
                  ...);

#endif
