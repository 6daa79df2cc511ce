#include "kit/present/own_side.h"

#include "kit/base/common.h"

#include <inttypes.h>
#include <string.h>

const char *own_name(const parlor_table *table, int seat, const char *next) {
    return table && table->game && seat >= 0 && !table->bots[seat] ? table->seats[seat].name : next;
}

int own_side(const parlor_table *table, int seat) {
    if (!table || !table->game || table->game->game->seats < 2)
        return -1;
    for (int i = 0; i < table->game->game->seats; i++)
        if (table->seats[i].presence == PARLOR_SHARED)
            return -1;
    return seat;
}

verdict own_verdict(const parlor_table *table, int seat) {
    const char *banner = table->view->banner;
    verdict v = {.brief = "", .mood = table->view->mood};
    int side = own_side(table, seat), winner = table->standing.winner;
    if (side < 0 || winner == PARLOR_NOBODY || table->standing.turn != PARLOR_NOBODY) {
        PRINT(v.banner, "%s", banner);
        return v;
    }
    bool won = side == winner;
    int length = (int)strlen(banner) - (!won && str_ends_with(banner, "!"));
    v.brief = won ? "You win" : "You lose";
    v.mood = won ? PARLOR_GOOD : PARLOR_BAD;
    PRINT(v.banner, "%s%s %.*s", v.brief, won ? "!" : ".", length, banner);
    return v;
}

void place_add(buffer *out, int64_t place) {
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    int64_t last = place % 100 / 10 == 1 ? 0 : place % 10;
    buffer_print(out, "%" PRId64 "%s", place, endings[last > 0 && last < 4 ? last : 0]);
}

void points_add(buffer *out, int64_t score) {
    buffer_print(out, "%" PRId64 " %s", score, score == 1 ? "point" : "points");
}
