/* The form that a guest of /basic has sent. */
#ifndef WEB_BASIC_FIELDS_H
#define WEB_BASIC_FIELDS_H

#include "web.h"

#define CODE_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

/* Puts its fields together as a command; page.h tells how. Returns the token's verdict. */
bool fields_read(connection *c, buffer *command, bool *pressed);

#endif
