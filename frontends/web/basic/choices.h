/* The forms that start a game and change a name. */
#ifndef WEB_BASIC_CHOICES_H
#define WEB_BASIC_CHOICES_H

#include "basic/page.h"

void choices_add(buffer *out, const basic_page *p);

#endif
