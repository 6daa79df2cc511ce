/* All that another host needs in order to stand in for a client, and that the client's own host
 * needs in order to find its way back if that one goes. */
#ifndef HOST_DOSSIER_H
#define HOST_DOSSIER_H

#include "host/clients/client.h"
#include "kit/base/secrets.h"

/* Two that say the same have the same bytes. */
typedef struct dossier {
    char name[PARLOR_NAME]; /* "" until it has given one */
    char account[PARLOR_ID];
    char token[SECRET_TEXT]; /* of its seat */
    char sleeping_token[SECRET_TEXT];
    bool is_bot;
    int seat;
    parlor_baggage baggage;
} dossier;

/* Of a client whose commands run at this host. May be called from inside a listener. */
void dossier_make(dossier *d, parlor_client *client);

/* Makes the client who it says, but leaves seats and the club alone. */
void dossier_apply(const dossier *d, parlor_client *client);

json_t *dossier_to_json(const dossier *d);
void dossier_from_json(dossier *d, const json_t *object);

#endif
