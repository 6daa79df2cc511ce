/* The parts of a form; page.h says how its fields spell a command. */
#ifndef WEB_BASIC_FORM_H
#define WEB_BASIC_FORM_H

#include "basic/page.h"

void form_open(buffer *out, const basic_page *p);
void form_add_button(buffer *out, const char *command, const char *label);

#endif
