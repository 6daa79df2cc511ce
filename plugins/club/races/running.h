/* A race from its countdown to its result. */
#ifndef CLUB_RACE_RUNNING_H
#define CLUB_RACE_RUNNING_H

#include "races/race.h"

/* Has all races looked at in a moment. Call it after any change to one. */
void races_stir(club *c);

/* For each event of a hosted table. */
void races_hear(club *c, const parlor_event *event);

/* The racer whose game is at that table, or NULL. */
racer *races_racer_at(const club *c, const parlor_table *t, race **r);

/* For when the operator has banned someone or made a game void, or taken that back. */
void races_check_voids(club *c);

/* Goes on with the races that were running when the host stopped. */
void races_resume(club *c, const json_t *stored);

/* The same for one whose host has gone, as race_publish described it. */
void races_adopt(club *c, const char *code, const json_t *stored);

#endif
