/* What many commands need before they can run. */
#include "host/commands/commands.h"

bool require_awake(parlor_client *client) {
    const table *t = client->table;
    if (t ? !t->mirror.sleeps || t->shown.game : !client->sleeping_token)
        return true;
    reply_error(client, "no-game", "your game is saved and sleeps; `continue` wakes it");
    return false;
}

bool require_game(parlor_client *client) {
    if (client->table && client->table->shown.game)
        return true;
    if (require_awake(client))
        reply_error(client, "no-game", "no game has begun here");
    return false;
}

bool require_right(parlor_client *client, uint32_t rights) {
    if (!rights || (client_allowed(client) & rights))
        return true;
    if (!require_awake(client))
        return false;
    if (client->core->serving && !client->table)
        reply_error(client, "no-game", "you are at no table; try list, watch, join or new GAME");
    else if (client->table && table_is_sealed(client->table) &&
             (rights & (PARLOR_MAY_UNDO | PARLOR_MAY_HINT | PARLOR_MAY_REVIEW)))
        reply_error(client, "not-allowed",
                    "there is no undo, hint or review while others may still play these tiles");
    else if ((client_allowed(client) & PARLOR_MAY_RESIGN) && client->table->shown.game &&
             (rights & (PARLOR_MAY_UNDO | PARLOR_MAY_HINT)))
        reply_error(client, "not-allowed", "undo and hints are not possible between two people");
    else if ((client_allowed(client) & PARLOR_MAY_MOVE) && rights == PARLOR_MAY_REVIEW &&
             client->table->shown.game && client->table->shown.standing.turn >= 0)
        reply_error(client, "not-allowed", "a game is reviewed once it has ended");
    else if (client_allowed(client) & PARLOR_MAY_MOVE)
        reply_error(client, "not-allowed", "that is not possible at this table right now");
    else
        reply_error(client, "read-only", "you can only watch here");
    return false;
}
