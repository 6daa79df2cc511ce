/* The pages of a host that has a club, and the way between them. The daily game's page serves local
 * play too. They only say what the user wants; the controls carry it out. */
#ifndef TTY_CLUB_H
#define TTY_CLUB_H

#include "club/pages.h"

/* CLUB_SAME is the page that the user left. */
void club_open(club *c, club_page_id page);
void club_free(club *c);

void club_press(club *c, int key);

/* Asks again for what the open page shows. */
void club_refresh(club *c);

/* Asks again for what the page shows, if that is due. Drawing sets the ticker for it. */
void club_poll(club *c);

/* `notice` may be "". */
void club_draw(club *c, const palette *p, const char *notice);

/* Takes the client's events. Returns true for a refusal that the user need not hear of. */
bool club_hear(club *c, const parlor_event *event);

#endif
