#include "games.h"

#include "kit/disk/logs.h"
#include "kit/present/record_json.h"

void learner_key(const char *name, const char *account, char key[OWNER_TEXT]) {
    print_into(key, OWNER_TEXT, *account ? "account %s" : "name %s", *account ? account : name);
}

/* It was only watched, or played under --no-scores. */
static bool is_unscored(const parlor_record *r) {
    return !r->joined && r->log && str_ends_with(r->log, UNSCORED_LOG_ENDING);
}

static bool is_own(const parlor_record *r, int seat) {
    return !r->hosted && seat == r->own_seat && (r->firsthand || r->joined);
}

/* A race ends by the clock, so its score would only blur the others. */
bool game_counts_for(const parlor_record *r, int seat) {
    if (!*r->result || !r->begun || r->practice || r->voided || r->bots[seat] || *r->terms.race ||
        is_unscored(r))
        return false;
    if (r->seats == 1)
        return r->hosted ? r->firsthand : is_own(r, seat);
    return r->joined ? is_own(r, seat) && (r->winner >= 0 || str_equal(r->result, "draw"))
                     : r->outcomes[seat] != PARLOR_UNCOUNTED;
}

bool game_is_reviewed_for(const parlor_record *r, int seat) {
    if (!r->begun || !r->log || r->voided || r->bots[seat] || is_unscored(r))
        return false;
    if (record_is_imported(r))
        return seat == r->own_seat;
    return *r->result && (r->hosted ? *r->accounts[seat] != '\0' : is_own(r, seat));
}

bool game_is_reviewed(const parlor_record *r) {
    return game_is_reviewed_for(r, 0) || (r->seats > 1 && game_is_reviewed_for(r, 1));
}

/* A coach may think for a tenth of a second about each move of a longer game for two. */
bool game_is_quick_to_review(const parlor_record *r) {
    enum { SHORT_GAME_FOR_TWO = 9 };
    return r->seats == 1 || r->moves <= SHORT_GAME_FOR_TWO;
}
