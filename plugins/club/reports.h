/* What the club writes in the operator's log. */
#ifndef CLUB_REPORTS_H
#define CLUB_REPORTS_H

#include "club.h"

void reports_add(const club *c, const char *subject, const char *name, const char *news);

/* `parlor admin` is another process, so its work shows only in the store. The first call notes who
 * is banned and what is void, and each later one reports what has changed. */
void reports_check_exclusions(club *c);

#endif
