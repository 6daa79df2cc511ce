/* Publishes this host's tables, so that the others can list them, find them and take them over. The
 * log has the game. A place's facts have the rest, which adoption.c reads:
 *
 * - `chairs`: for each seat that a person has, its `name`, `hash`, `account`, `guest` and `bot`;
 * - `plan`, `terms` and `practice`, while it waits for its first game;
 * - `clock`: at step `seq`, the running clock had `left` at `date`;
 * - `race_is_over`. */
#ifndef HOST_PLACES_H
#define HOST_PLACES_H

#include "host/site/shared/site.h"

/* For each event that services hear. */
void places_hear(site *s, const parlor_event *event);

/* The `clashed` of parlor_site_listener. */
void places_clash(void *s, const char *code);

/* For the way out, when the tables stay as they are published. */
void places_forget(const site *s);

#endif
