#include "summary.h"

#include "tally.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RECENT_GAMES = 40 };

/* A name with one game and one set of options. */
typedef struct contest {
    json_t *row;
    facts facts;
} contest;

typedef struct gathering {
    const summary_wish *wish;
    json_t *numbers; /* of the contests, by their keys, with and without the side */
    contest *contests;
    size_t contest_count, contest_capacity;
    outing *outings; /* newest first */
    size_t count, capacity;
} gathering;

static size_t new_contest(gathering *g, const parlor_record *r, int seat, json_t *options) {
    json_t *row = json_pack("{so so sO}", "name", json_safe_string(r->players[seat]), "game",
                            json_safe_string(r->game), "options", options);
    if (r->hosted && *r->accounts[seat])
        json_put(row, "account", json_true());
    g->contests = mem_grow(g->contests, &g->contest_capacity, g->contest_count, sizeof(contest));
    g->contests[g->contest_count] = (contest){row, {.seats = r->seats, .scored = r->scored}};
    return g->contest_count++;
}

static void write_key(char *key, size_t size, const parlor_record *r, int seat,
                      const char *options) {
    print_into(key, size, "%s\n%s\n%s\n%s", r->players[seat], r->hosted ? r->accounts[seat] : "",
               r->game, options);
}

/* As in the scores, both sides of a game for two are one contest. */
static size_t contest_of(gathering *g, const parlor_record *r, int seat) {
    char key[PARLOR_OPTIONS_TEXT + 256], shared[sizeof key];
    write_key(key, sizeof key, r, seat, r->options);
    const json_t *known = json_object_get(g->numbers, key);
    if (known)
        return (size_t)json_integer_value(known);
    json_t *options = json_loads(r->options, 0, NULL);
    options = options ? options : json_object();
    if (r->seats > 1)
        json_object_del(options, "side");
    char *text = json_dumps(options, JSON_COMPACT | JSON_SORT_KEYS);
    write_key(shared, sizeof shared, r, seat, text ? text : "");
    known = json_object_get(g->numbers, shared);
    size_t number = known ? (size_t)json_integer_value(known) : new_contest(g, r, seat, options);
    json_put(g->numbers, key, json_integer((json_int_t)number));
    json_put(g->numbers, shared, json_integer((json_int_t)number));
    json_decref(options);
    free(text);
    return number;
}

static bool is_wanted(const summary_wish *wish, const parlor_record *r, int seat) {
    return game_counts_for(r, seat) && (!wish->name || str_equal(wish->name, r->players[seat])) &&
           (!wish->account || str_equal(wish->account, r->accounts[seat]));
}

static bool take_game(void *user, const parlor_record *r) {
    gathering *g = user;
    for (int seat = 0; seat < MIN(r->seats, PARLOR_MAX_SEATS); seat++) {
        if (!is_wanted(g->wish, r, seat))
            continue;
        g->outings = mem_grow(g->outings, &g->capacity, g->count, sizeof(outing));
        outing *o = &g->outings[g->count++];
        *o = (outing){.contest = contest_of(g, r, seat),
                      .time = r->started,
                      .score = r->score,
                      .milestone = r->milestone,
                      .moves = (int64_t)r->moves,
                      .accuracy = NAN,
                      .seat = seat,
                      .outcome = r->seats == 1       ? PARLOR_UNCOUNTED
                                 : r->winner < 0     ? PARLOR_COUNTS_AS_DRAW
                                 : r->winner == seat ? PARLOR_COUNTS_AS_WIN
                                                     : PARLOR_COUNTS_AS_LOSS,
                      .is_private = r->terms.unlisted && g->wish->account,
                      .awaits_review = game_is_reviewed_for(r, seat),
                      .is_quick = game_is_quick_to_review(r)};
        memcpy(o->id, r->id, sizeof o->id);
    }
    return true;
}

static void add_reviews(store *s, gathering *g, buffer *mistakes, summary *made) {
    buffer_append(mistakes, "", 1);
    sql_script(&s->db, "BEGIN");
    for (outing *o = g->outings; o < g->outings + g->count; o++) {
        sql_row *row =
            sql_run(&s->db, "SELECT accuracy, mistakes FROM reviews WHERE id = ? AND seat = ?",
                    "ti", o->id, (int64_t)o->seat);
        o->awaits_review &= !row;
        if (o->awaits_review)
            candidates_add(&made->waiting, o->id, o->time);
        if (o->awaits_review && o->is_quick)
            candidates_add(&made->quick, o->id, o->time);
        if (!row || sql_is_null(row, 0))
            continue;
        o->accuracy = CLAMP(sql_real(row, 0), 0, 100);
        o->mistakes = mistakes->length;
        buffer_append(mistakes, sql_text(row, 1), strlen(sql_text(row, 1)) + 1);
    }
    sql_reset_all(&s->db);
    sql_script(&s->db, "COMMIT");
}

/* Returns the outings by contest, and within each oldest first. `ends` gets where each one ends. */
static outing *sort_by_contest(const gathering *g, size_t *ends) {
    outing *sorted = mem_alloc(g->count, sizeof *sorted);
    for (size_t i = 0; i < g->count; i++)
        ends[g->outings[i].contest + 1]++;
    for (size_t i = 1; i < g->contest_count; i++)
        ends[i] += ends[i - 1];
    for (size_t i = g->count; i-- > 0;)
        sorted[ends[g->outings[i].contest]++] = g->outings[i];
    return sorted;
}

static void fill_row(const store *s, contest *c, const outing *games, size_t count, size_t weeks) {
    const parlor_plugin *game = s->coaching->game(s->coaching, json_text_at(c->row, "game"));
    c->facts.goal = game ? game->game->goal : 0;
    json_put(c->row, "title",
             json_safe_string(game ? game->game->title : json_text_at(c->row, "game")));
    tally_put(c->row, games, count, &c->facts, true);
    json_put(c->row, "weeks", tally_weeks(games, count, &c->facts, weeks));
    json_put(c->row, "recent", tally_recent(games, count, &c->facts, RECENT_GAMES));
    json_put(c->row, "records", tally_records(games, count, &c->facts));
}

static int by_name(const void *a, const void *b) {
    const contest *first = *(const contest *const *)a, *second = *(const contest *const *)b;
    int order = strcmp(json_text_at(first->row, "name"), json_text_at(second->row, "name"));
    return order ? order : (first > second) - (first < second);
}

static json_t *rows_in_order(const gathering *g) {
    const contest **order = mem_alloc(g->contest_count, sizeof(contest *));
    for (size_t i = 0; i < g->contest_count; i++)
        order[i] = &g->contests[i];
    qsort(order, g->contest_count, sizeof(contest *), by_name);
    json_t *rows = json_array();
    for (size_t i = 0; i < g->contest_count; i++)
        json_array_append_new(rows, order[i]->row);
    free(order);
    return rows;
}

int summary_make(store *s, const summary_wish *wish, summary *made, parlor_error *error) {
    gathering g = {.wish = wish, .numbers = json_object()};
    parlor_search search = {.game = wish->game,
                            .account = wish->account,
                            .flags = PARLOR_FIND_ENDED | (wish->is_local ? PARLOR_FIND_LOCAL : 0),
                            .patience = wish->patience};
    int status = s->ledger->games(s->ledger, &search, take_game, &g, error);
    *made = (summary){0};
    buffer mistakes = {0};
    add_reviews(s, &g, &mistakes, made);
    size_t *ends = mem_alloc(g.contest_count + 1, sizeof *ends);
    outing *sorted = sort_by_contest(&g, ends);
    for (size_t i = 0, first = 0; i < g.contest_count; first = ends[i++]) {
        g.contests[i].facts.mistakes = buffer_text(&mistakes);
        fill_row(s, &g.contests[i], sorted + first, ends[i] - first, wish->most_weeks);
    }
    made->rows = rows_in_order(&g);
    free(sorted);
    free(ends);
    buffer_free(&mistakes);
    free(g.outings);
    free(g.contests);
    json_decref(g.numbers);
    return status;
}

void summary_free(summary *made) {
    json_decref(made->rows);
    free(made->waiting.items);
    free(made->quick.items);
}
