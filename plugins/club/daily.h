/* The daily game on a host: one seed for each UTC day, and one ranked try for each account. */
#ifndef CLUB_DAILY_H
#define CLUB_DAILY_H

#include "people/members.h"

/* Takes the request and returns true if that `new` asks for the daily game. */
bool daily_take_new(member *m, parlor_request *request, const char *rest);

/* `rest` is what follows `standings daily`. */
club_command daily_answer_standings;

/* Sends the standings to someone whose try has ended. */
void daily_tell_standings(member *m, const parlor_record *r);

#endif
