#include "host/kinds/turns.h"

#include "host/clients/reply.h"
#include "host/tables/opponent.h"
#include "host/tables/play.h"
#include "kit/present/details.h"

static void refuse_move(parlor_client *client, parlor_move move) {
    const table *t = client->table;
    char name[PARLOR_WORD];
    buffer where = {0};
    match_game(&t->match)->name_move(&t->match.state, move, name);
    details_add_where(&where, &t->view, &t->details);
    reply_error(client, "illegal-move", "%s is not a legal move here%s%s", name,
                where.length ? "; play " : "", buffer_text(&where));
    buffer_free(&where);
}

void turn_take(parlor_client *client, parlor_move move) {
    table *t = client->table;
    int turn = t->shown.standing.turn;
    if (turn == PARLOR_NOBODY) {
        reply_error(client, "game-over", "the game is over; `new` starts another");
    } else if (opponent_is_to_move(t) || (client->seat >= 0 && turn != client->seat)) {
        reply_error(client, "not-your-turn", "it is the turn of %s", t->shown.seats[turn].name);
    } else if (play_move(t, move) < 0) {
        refuse_move(client, move);
    }
}
