/* The `hint` reply. */
#include "match/review.h"

#include "match/lesson.h"

/* More than these would hide the board, and take too long to read out. */
enum { MOST_SHOWN = 9 };

json_t *review_hint(const match *m, const parlor_ranking *ranking, const parlor_insight *insight,
                    const char *player, bool unsure) {
    bool has_chances = insight->goal > 0 && !unsure;
    parlor_view view;
    match_view(m, &view);
    json_t *moves = json_array();
    for (const parlor_ranked *r = ranking->moves; r < ranking->moves + ranking->count; r++) {
        char name[PARLOR_WORD];
        match_game(m)->name_move(&m->state, r->move, name);
        double value = value_round(ranking->scale, r->value);
        json_t *entry = json_object();
        json_put(entry, "move", json_string(name));
        json_put(entry, "value",
                 ranking->scale == PARLOR_SCALE_CHANCES ? json_real(value)
                                                        : json_integer((json_int_t)value));
        if (ranking->scale == PARLOR_SCALE_EXACT)
            json_put(entry, "outcome", json_string(outcome_name(r->value)));
        if (has_chances)
            json_put(entry, "chance",
                     json_real(chance_thousandths(insight->chances[r - ranking->moves]) / 1000.0));
        place_put(entry, place_of_move(&view, r->move));
        json_array_append_new(moves, entry);
    }
    json_t *hint = json_pack("{ss sO so ss ss}", "event", "hint", "move",
                             json_object_get(json_array_get(moves, 0), "move"), "moves", moves,
                             "scale", scale_names[ranking->scale], "player", player);
    if (has_chances)
        json_put(hint, "goal", json_integer(insight->goal));
    if (unsure)
        json_put(hint, "unsure", json_true());
    if (unsure || ranking->count > MOST_SHOWN)
        json_put(hint, "shown", json_integer(unsure ? 1 : MOST_SHOWN));
    return hint;
}
