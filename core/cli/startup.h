/* Chooses the services for a run from the flags, and starts them. */
#ifndef CLI_STARTUP_H
#define CLI_STARTUP_H

#include "cli/cli.h"

typedef struct startup {
    const parlor_plugin *services[16];
    size_t count;
    /* A host that was given one address can do without the server on the other, default one. */
    size_t first_spare;
    size_t end_of_spares;
    /* Optional plugins that would have run, had they been built. */
    bool lacks_tty;
    bool lacks_scores;
    uint32_t flags; /* of all of them together */
} startup;

enum { STARTUP_LIVE = 1 << 0, STARTUP_INPUT_TAKEN = 1 << 1, STARTUP_SERVING = 1 << 2 };

/* The named frontends, those that flags imply, a default one, the logger and the
 * scores. Each int is 0, PARLOR_EINVAL or PARLOR_EFAIL. */
int startup_choose(cli *c, startup *l, unsigned how, parlor_error *error);

/* Opens a core that is ready for the services, with the player's name settled. */
int startup_open(cli *c, const startup *l, unsigned how, core **opened, parlor_error *error);

/* Starts them, the screen last, so that a busy port is reported before anything is drawn. */
int startup_start(core *c, const startup *l, parlor_error *error);

/* Runs the core, straight to the way out if `status` is a failure. Returns the exit status. */
int startup_run(core *c, int status, const parlor_error *error);

/* All of the above, for a table that the `source` plugin feeds from `argument`; or from
 * `descriptor`, unless that is -1. */
int startup_show(cli *c, const char *source, const char *argument, int descriptor,
                 parlor_error *error);

#endif
