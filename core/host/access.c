/* Who may do what. Every frontend's clients are judged here and nowhere else. */
#include "host/client.h"
#include "host/table.h"

uint32_t client_allowed(const parlor_client *client) {
    const table *t = client->table;
    if (!t || !(client->flags & PARLOR_CLIENT_PLAYS))
        return 0;
    uint32_t local = PARLOR_MAY_BROWSE | PARLOR_MAY_RENAME;
    if (t != client->core->main)
        local |= PARLOR_MAY_LEAVE;
    if (t->playback)
        return local | PARLOR_MAY_SEEK | PARLOR_MAY_TAKE_OVER;
    return local | PARLOR_MAY_MOVE | PARLOR_MAY_RESTART | PARLOR_MAY_UNDO;
}
