#include "host/kinds/chairs.h"

#include "host/tables/keeping.h"
#include "protocol/record.h"

#include <sha2.h>
#include <string.h>

void token_hash(const char *token, char hash[PARLOR_TOKEN_HASH]) {
    SHA256Data((const uint8_t *)token, strlen(token), hash);
}

table *table_with_token(const core *c, const char *hash) {
    const json_t *slot = json_object_get(c->slots_by_token, hash);
    return slot ? c->tables[json_integer_value(slot)] : NULL;
}

void chair_set_hash(table *t, int seat, const char *hash) {
    core *c = t->core;
    chair *ch = &t->hosting->chairs[seat];
    if (table_with_token(c, ch->hash) == t)
        json_object_del(c->slots_by_token, ch->hash);
    PRINT(ch->hash, "%s", hash);
    if (!*hash)
        return;
    c->slots_by_token = c->slots_by_token ? c->slots_by_token : json_object();
    json_put(c->slots_by_token, ch->hash, json_integer((json_int_t)t->shown.slot));
}

void chair_draw_token(table *t, int seat, char token[SECRET_TEXT]) {
    char hash[PARLOR_TOKEN_HASH];
    secret_draw(token);
    token_hash(token, hash);
    chair_set_hash(t, seat, hash);
}

parlor_record seats_sum_up(const table *t) {
    if (t->shown.game)
        return *keeping_record(t);
    const setup *s = seats_setup(t);
    parlor_record r = {.seats = seats_count(t),
                       .terms = s->terms,
                       .winner = PARLOR_NOBODY,
                       .turn = PARLOR_NOBODY,
                       .practice = t->hosting->waiting && t->hosting->waiting->practice};
    PRINT(r.game, "%s", s->game->name);
    PRINT(r.table, "%s", t->name);
    for (int seat = 0; seat < r.seats; seat++) {
        PRINT(r.players[seat], "%s", t->shown.seats[seat].name);
        PRINT(r.accounts[seat], "%s", t->hosting->chairs[seat].account);
    }
    record_write_options(s, r.options);
    return r;
}
