#include "kit/present/record_json.h"

#include "kit/present/own_side.h"
#include "kit/present/terms.h"

bool record_is_imported(const parlor_record *r) {
    return r->practice && !r->hosted && str_equal(r->table, PARLOR_IMPORTED_TABLE);
}

json_t *record_as_json(const parlor_record *r) {
    json_t *players = json_array();
    for (int seat = 0; seat < r->seats; seat++)
        json_array_append_new(players, json_safe_string(r->players[seat]));
    json_t *options = json_loads(r->options, 0, NULL);
    json_t *entry = json_pack(
        "{so so so so so so sI sb sI}", "id", json_safe_string(r->id), "game",
        json_safe_string(r->game), "options", options ? options : json_object(), "players", players,
        "result", *r->result ? json_safe_string(r->result) : json_null(), "score",
        r->scored ? json_integer(r->score) : json_null(), "moves", (json_int_t)r->moves, "practice",
        r->practice, "time", (json_int_t)r->started);
    if (r->winner >= 0)
        json_put(entry, "winner", json_integer(r->winner));
    if (*r->reason)
        json_put(entry, "reason", json_safe_string(r->reason));
    if (r->hosted)
        json_put(entry, "hosted", json_true());
    bool guests[] = {*r->token_hashes[0] && !*r->accounts[0],
                     *r->token_hashes[1] && !*r->accounts[1]};
    if (r->hosted)
        json_put(entry, "guests", seats_as_json(guests, r->seats));
    bots_put(entry, r->bots, r->seats);
    json_t *terms = terms_as_json(&r->terms);
    if (terms)
        json_put(entry, "terms", terms);
    if (record_is_imported(r))
        json_put(entry, "imported", json_true());
    if (r->voided)
        json_put(entry, "void", json_true());
    if (r->daily)
        json_put(entry, "daily", json_true());
    if (r->continuable && r->log && !r->hosted)
        json_put(entry, "continuable", json_true());
    if (r->joined)
        json_put(entry, "joined", json_integer(r->own_seat));
    return entry;
}

json_t *score_as_json(const parlor_score *score, bool at_club) {
    json_t *options = json_loads(score->options, 0, NULL);
    json_t *entry =
        json_pack("{so so so}", "game", json_safe_string(score->game), "name",
                  json_safe_string(score->name), "options", options ? options : json_object());
    json_object_update_new(entry, !score->is_tally
                                      ? json_pack("{sI}", "best", (json_int_t)score->best)
                                      : json_pack("{sI sI sI}", "wins", (json_int_t)score->wins,
                                                  "draws", (json_int_t)score->draws, "losses",
                                                  (json_int_t)score->losses));
    if (*score->account)
        json_put(entry, "account", json_true());
    else if (at_club)
        json_put(entry, "guest", json_true());
    if (at_club && *score->id)
        json_put(entry, "id", json_safe_string(score->id));
    return entry;
}

void record_add_outcome(buffer *text, const parlor_record *r, int seat) {
    const char *other = r->players[1 - seat];
    const char *fault = str_equal(r->reason, "resigned") ? "resigned"
                        : terms_have_clocks(&r->terms)   ? "ran out of time"
                                                         : "stayed away";
    bool won = r->winner == seat;
    if (r->seats == 1 && r->scored) {
        buffer_add(text, "it ended with ");
        points_add(text, r->score);
        return;
    }
    if (r->seats == 1 || r->winner < 0)
        buffer_add(text, str_equal(r->result, "draw") ? "it was a draw" : "it was left unfinished");
    else if (!*r->reason)
        buffer_print(text, won ? "you won against %s" : "%s won", other);
    else if (won)
        buffer_print(text, "you won, because %s %s", other, fault);
    else
        buffer_print(text, "%s won, because you %s", other, fault);
}
