/* The menu's first page: which entries it has, and where each of them leads. */
#ifndef TTY_MAIN_PAGE_H
#define TTY_MAIN_PAGE_H

#include "pages/menu.h"

menu_wish main_page_press(menu *m, const menu_facts *facts, int key);
void main_page_draw(menu *m, const menu_facts *facts, const palette *p, const char *notice);

#endif
