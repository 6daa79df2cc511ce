/* What all the club's pages have around them: the tabs above, and the remark and the keys below. */
#ifndef TTY_FRAME_H
#define TTY_FRAME_H

#include "club/pages.h"

const club_page *club_page_at(club_page_id page);

/* Draws the page whose sheet has been built. */
void frame_draw(club *c, const palette *p, const char *notice);

/* The tab that a key or a click leads to, or CLUB_SAME. */
club_page_id frame_tab_for(const club *c, int key);

#endif
