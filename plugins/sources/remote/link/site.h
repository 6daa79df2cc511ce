/* Where a host is: HOST[:PORT] for its socket, or the address of one of its pages. */
#ifndef REMOTE_SITE_H
#define REMOTE_SITE_H

#include "kit/io/address.h"

#include <parlor/table.h>

enum { SITE_TITLE = 512 };

/* What a pasted address leads to. */
typedef enum site_page { PAGE_LOBBY, PAGE_TO_ENTER, PAGE_TO_WATCH } site_page;

typedef struct site {
    address address;
    bool on_web;
    bool secure;
    /* One spelling for each host, under which its keys and seats are kept. */
    char title[SITE_TITLE];
    char authority[272]; /* as a Host header has it */
    char root[200];      /* the path below which the site lives, without a last slash */
    bool predates_lines; /* it has turned out to be Parlor 1.0, which speaks only to pages */

    site_page page;
    char code[PARLOR_NAME];      /* of that page's table, race or game */
    char link_code[PARLOR_NAME]; /* from "#link=CODE", or "" */
} site;

/* Returns 0 or PARLOR_EINVAL. */
int site_parse(const char *text, site *parsed, parlor_error *error);

#endif
