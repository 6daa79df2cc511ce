/* The list of races: this host's own, or on a site those of all its hosts. */
#ifndef CLUB_RACE_LISTING_H
#define CLUB_RACE_LISTING_H

#include "races/race.h"

club_command command_races;

/* Tells the site how a race that `is_placed` stands, if that has changed. */
void race_publish(race *r);

/* For the way out: answers those who still wait for the site's list. */
void races_stop_listing(club *c);

#endif
