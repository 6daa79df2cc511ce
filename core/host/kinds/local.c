#include "host/kinds/local.h"

#include "host/clients/reply.h"
#include "host/kinds/turns.h"
#include "host/tables/attendance.h"
#include "host/tables/keeping.h"
#include "host/tables/opponent.h"
#include "host/tables/play.h"

static uint32_t rights(const parlor_client *client) {
    if (!client_plays(client) || !client->table->shown.game)
        return 0;
    return PARLOR_MAY_MOVE | PARLOR_MAY_RESTART | PARLOR_MAY_UNDO | PARLOR_MAY_HINT |
           PARLOR_MAY_AUTOPLAY |
           (rights_when_ended(client->table) ? PARLOR_MAY_REVIEW | PARLOR_MAY_REWIND : 0);
}

static int seat_of(const parlor_client *client) {
    const table *t = client->table;
    return t->shown.game ? setup_own_seat(&t->match.setup) : -1;
}

static void next_game(parlor_client *client) {
    plan next;
    parlor_error error;
    if (plan_again(client->core, &next, &client->table->match.setup, &error) < 0)
        reply_error(client, "bad-option", "%s", error.message);
    else
        play_begin(client->table, &next);
}

const table_kind local_kind = {.rights = rights,
                               .seat = seat_of,
                               .is_busy = opponent_keeps_waiting,
                               .move = turn_take,
                               .next_game = next_game,
                               .holds_changed = opponent_nudge};

void local_claim_main(core *c) {
    table *t = c->main;
    if (t->kind == &local_kind)
        return;
    keeping_end(t, false);
    t->kind->close(t);
    t->kind = &local_kind;
    match_free(&t->match);
    tape_free(&t->tape);
    t->match.setup.game = t->shown.game = NULL;
    t->latest.seq = 0;
    PRINT(t->name, PARLOR_LOCAL_TABLE);
    table_set_note(t, "");
}
