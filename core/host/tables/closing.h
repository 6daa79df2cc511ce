/* The end of a turn for tables, and the end of a table. */
#ifndef HOST_CLOSING_H
#define HOST_CLOSING_H

#include "host/tables/table.h"

/* Its clients are then at no table. */
void table_close(table *t);

/* Tells services of the tables that have changed, and closes those that nobody needs any more. */
void tables_tell_changes(core *c);

/* The way out, in this order: nothing moves by itself; their games are put aside; they close. */
void tables_halt(core *c);
void tables_put_aside(core *c);
void tables_close(core *c);

#endif
