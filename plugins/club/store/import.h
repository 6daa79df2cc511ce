/* Moves a data folder's club.db to a site's database, in one transaction. */
#ifndef CLUB_IMPORT_H
#define CLUB_IMPORT_H

#include "store/store.h"

/* An account that the site has, or has deleted, stays as it is there. Returns 0 with a line for the
 * operator, or PARLOR_EFAIL. */
int store_import(store *s, parlor_error *said);

#endif
