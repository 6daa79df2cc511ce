/* The table of whoever runs the program. Every client that plays is that one person. */
#ifndef HOST_LOCAL_H
#define HOST_LOCAL_H

#include "host/tables/table.h"

extern const table_kind local_kind;

/* Makes the main table a local one without a game, unless it is local already. */
void local_claim_main(core *c);

#endif
