/* Any game as HTML 3.2, without scripts or styles.
 *
 * A form's fields, in order, spell a command: `do=WORDS` adds the words; so does a button named
 * `do WORDS`, whose value has to be its label; any other field but `token` adds NAME=VALUE. If the
 * host has a question about a command that came with such a button, that is asked first. */
#ifndef WEB_BASIC_PAGE_H
#define WEB_BASIC_PAGE_H

#include "kit/base/json.h"

typedef struct basic_page {
    const char *token;
    const parlor_table *table; /* may be NULL */
    uint32_t allowed;
    int seat;
    const char *name;
    const char *ticket; /* the token of a game to continue, or "" */
    const char *notice;
    const char *question;   /* shown in place of the controls, unless it is NULL */
    const char *questioned; /* the command that it is about */
    const char *story;
    json_t *games;
    json_t *tables; /* shown at no table */
} basic_page;

void basic_page_add(buffer *out, const basic_page *page);

#endif
