/* Prints where the last field of each struct lies, the size of those that may never grow, and the
 * last value of each enum. It must print the same with any later headers of this major version. */
#include <parlor/player.h>
#include <parlor/service.h>

#include <stdio.h>

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))
#define GROWS(type, last) SHOW(offsetof(type, last))
#define FROZEN(type, last) (GROWS(type, last), SHOW(sizeof(type)))

int main(void) {
    FROZEN(parlor_error, message);
    FROZEN(parlor_option, flags);
    FROZEN(parlor_standing, score);
    FROZEN(parlor_spawn, value);
    FROZEN(parlor_cell, move);
    FROZEN(parlor_counter, value);
    FROZEN(parlor_effect, to);
    FROZEN(parlor_setting, value);
    FROZEN(parlor_seat, wants_rematch);
    FROZEN(parlor_mark, value);
    FROZEN(parlor_ranked, value);
    GROWS(parlor_plugin, game);
    GROWS(parlor_view, milestone);
    GROWS(parlor_effects, items);
    GROWS(parlor_game, goal);
    GROWS(parlor_timeline, mark_count);
    GROWS(parlor_table, autoplay_speed);
    GROWS(parlor_event, points);
    GROWS(parlor_host, stopped);
    GROWS(parlor_service, relay);
    GROWS(parlor_question, cancelled);
    GROWS(parlor_ranking, moves);
    GROWS(parlor_player_context, share_folder);
    GROWS(parlor_progress, saved);
    GROWS(parlor_training, user);
    GROWS(parlor_player, train);
    SHOW(PARLOR_ABI_MAJOR);
    SHOW(PARLOR_ECANCELED);
    SHOW(PARLOR_SERVICE);
    SHOW(PARLOR_DRAW);
    SHOW(PARLOR_PIECE);
    SHOW(PARLOR_DOWN);
    SHOW(PARLOR_BAD);
    SHOW(PARLOR_APPEAR);
    SHOW(PARLOR_AWAY);
    SHOW(PARLOR_MARK_MILESTONE);
    SHOW(PARLOR_EVENT_ADDRESS);
    SHOW(PARLOR_MAY_REWIND);
    SHOW(PARLOR_SERVICE_KEEPER);
    SHOW(PARLOR_UNRELATED);
    SHOW(PARLOR_SCALE_EXACT);
    return 0;
}
