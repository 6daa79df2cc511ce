/* The ways to a table: the lobby, and an invitation. */
#ifndef WEB_BASIC_TABLES_H
#define WEB_BASIC_TABLES_H

#include "basic/page.h"

void tables_add_list(buffer *out, const basic_page *p);
void tables_add_invitation(buffer *out, const basic_page *p);

#endif
