/* A data folder that has been imported into a site. Using it by mistake would split the club. */
#ifndef CLI_MOVED_H
#define CLI_MOVED_H

#include "cli/cli.h"
#include "host/loop/core.h"

/* Marks the folder, if it can. */
void moved_mark(const cli *c);

/* Warns if this run has no --database, and its folder has that mark. */
void moved_warn(cli *c, core *k);

#endif
