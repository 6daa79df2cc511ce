/* What join, watch and scores share: the source that reaches another host, and its argument, which
 * plugins/sources/remote/errand.h describes. */
#ifndef CLI_FAR_HOST_H
#define CLI_FAR_HOST_H

#include "cli/cli.h"

/* Runs the frontends on the host that the first operand names. `opening` is the command that finds
 * a table there, or ""; `wishes` are further lines of the argument, each after a newline. Returns
 * as startup_show does. */
int far_host_show(cli *c, const char *opening, const char *wishes, parlor_error *error);

/* Start one as all zeroes, and free both fields. */
typedef struct far_answer {
    json_t *line; /* the reply that has the command's name, or an error */
    buffer text;
} far_answer;

/* Gives a host one command, as nobody in particular, and waits a limited time for the answer.
 * Returns 0, PARLOR_EINVAL or PARLOR_EFAIL; or an exit status above 0, with the cause already told.
 */
int far_host_ask(cli *c, const char *address, const char *command, far_answer *answer,
                 parlor_error *error);

#endif
