#include "store/games/races.h"

#include "store/exclusions.h"
#include "store/people/names.h"

static void save(store *s, task *t) {
    buffer race = {0}, standings = {0};
    json_t *final = json_object_get(t->given, "standings");
    json_add(&race, json_incref(json_object_get(t->given, "race")), JSON_REAL_PRECISION(10));
    if (final)
        json_add(&standings, json_incref(final), 0);
    sql_run(&s->db,
            "INSERT INTO races VALUES (?1, ?2, ?3)"
            " ON CONFLICT (code) DO UPDATE SET race = ?2, standings = ?3",
            "ttt", t->operand, buffer_text(&race), final ? buffer_text(&standings) : NULL);
    buffer_free(&race);
    buffer_free(&standings);
}

const chore chore_save_race = {save, CHORE_MUST_LAST};

/* Whoever has merely deleted their account keeps their place. */
static json_t *read_voids(store *s, const json_t *race) {
    const json_t *racers = json_object_get(race, "racers");
    json_t *numbers = json_array();
    for (size_t i = 0; i < json_array_size(racers); i++) {
        const json_t *who = json_array_get(racers, i);
        const char *account = json_text_at(who, "account");
        holder h;
        if (exclusions_have(s, json_text_at(who, "id")) ||
            (exclusions_have(s, account) && names_of_account(s, account, &h)))
            json_array_append_new(numbers, json_integer(json_number_at(who, "racer")));
    }
    return numbers;
}

static void find_voids(store *s, task *t) {
    t->found = read_voids(s, t->given);
}

const chore chore_race_voids = {find_voids, 0};

static void find(store *s, task *t) {
    sql_row *row = sql_run(
        &s->db, "SELECT race, standings FROM races WHERE code = upper(?) AND standings IS NOT NULL",
        "t", t->operand);
    if (row)
        t->found = json_pack("{so so}", "race", json_loads(sql_text(row, 0), 0, NULL), "standings",
                             json_loads(sql_text(row, 1), 0, NULL));
    if (t->found)
        json_put(t->found, "voids", read_voids(s, json_object_get(t->found, "race")));
    else
        task_refuse(t, "no-such-table", "there is no race '%.40s'; `races` shows them", t->operand);
}

const chore chore_find_race = {find, 0};

static bool note_game(void *games, const parlor_record *r) {
    json_object_set_new(games, r->id,
                        json_pack("{sI sI sb}", "score", (json_int_t)r->score, "milestone",
                                  (json_int_t)r->milestone, "done", !r->continuable));
    return true;
}

static void find_games(store *s, task *t) {
    parlor_error unused;
    t->found = json_object();
    s->ledger->games(s->ledger, &(parlor_search){.race = t->operand, .patience = PARLOR_SOON},
                     note_game, t->found, &unused);
}

const chore chore_race_games = {find_games, 0};

json_t *races_unfinished(store *s) {
    json_t *races = json_array();
    for (sql_row *row = sql_run(&s->db, "SELECT race FROM races WHERE standings IS NULL", ""); row;
         row = sql_next(&s->db, row))
        json_array_append_new(races, json_loads(sql_text(row, 0), 0, NULL));
    return races;
}
