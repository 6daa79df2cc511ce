/* Any game as HTML 3.2, without scripts or styles.
 *
 * A form's fields, in order, spell a command: `do=WORDS` adds the words; so does a button named
 * `do WORDS`, whose value has to be its label; any other field but `token` adds NAME=VALUE. If the
 * host has a question about a command that came with such a button, that is asked first.
 * A field named `position NAME` adds NAME=VALUE with the value escaped.
 * With `invitation=TABLE`, the guest joins that table once the command has given them a name. */
#ifndef WEB_BASIC_PAGE_H
#define WEB_BASIC_PAGE_H

#include "kit/base/json.h"

typedef struct basic_page {
    const char *token;
    const parlor_table *table; /* may be NULL */
    uint32_t allowed;
    int seat;
    const char *name;       /* for the next game */
    bool named;             /* the guest has chosen it */
    bool watching;          /* the page has no forms */
    const char *invitation; /* the table to ask about in place of the game, or "" */
    const char *ticket;     /* the token of a game to continue, or "" */
    const char *earlier_ticket;
    const char *notice;
    const char *question;   /* shown in place of the controls, unless it is NULL */
    const char *questioned; /* the command that it is about */
    const char *story;
    json_t *games;
    json_t *listing; /* the latest `tables` reply, or NULL */
} basic_page;

void basic_page_add(buffer *out, const basic_page *page);

#endif
