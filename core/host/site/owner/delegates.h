/* The clients that run the commands of other hosts' guests. What they hear alone goes back as it
 * is; what they hear with all at their table goes in its stream. */
#ifndef HOST_DELEGATES_H
#define HOST_DELEGATES_H

#include "host/site/shared/messages.h"

/* For the messages of a visit. */
void delegates_receive(site *s, const message *m);

/* Those of a host that has gone, or with 0 all. */
void delegates_dismiss(site *s, parlor_member host);

/* In place of an answer: has the command run at that host, or with 0 at the guest's own. */
void delegate_send_on(parlor_client *client, parlor_member host);

void delegate_summon(parlor_client *client, parlor_member host);

#endif
