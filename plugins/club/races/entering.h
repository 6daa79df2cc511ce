/* The commands that open, enter, watch and leave races. */
#ifndef CLUB_RACE_ENTERING_H
#define CLUB_RACE_ENTERING_H

#include "people/members.h"

club_command command_race, command_go, command_rematch;

/* `rest` is the code of a race, or "" for the member's own. */
club_command race_answer_standings;

/* For `join` and `watch`: takes the request and returns true if `code` is that of a race. */
bool race_take_visit(member *m, parlor_request *request, const char *code, bool enters);

/* It follows its race no more; and unless that has begun, it has no place in it. */
void race_leave(member *m);

/* The same for one whose link has gone. An opener who joins again is the opener again. */
void race_drop_out(member *m);

/* An account has one place in a race, so a racer who signs in takes over the one that it has. */
void race_note_sign_in(member *m);

/* For someone who has come to a table: a racer who is back follows their race again. */
void race_brief(member *m, const parlor_table *t);

#endif
