#include "results.h"

#include "daily.h"
#include "errands.h"
#include "store/games/endings.h"
#include "store/games/ratings.h"
#include "store/upkeep.h"

enum { TAKING_REST_MS = 200 };

static void take_games(club *c);

/* One batch at a time, so that questions get their turns while many games are taken. */
static void on_taken(errand *e, member *unused) {
    if (e->is_behind && e->status == 0)
        take_games(e->club);
    else
        e->club->is_taking = false;
    if (e->status < 0 || e->is_unsure || e->club->has_more_games)
        results_take_soon(e->club);
}

static void take_games(club *c) {
    c->is_taking = true;
    c->has_more_games = false;
    errand_send(c, &chore_take_games, NULL, NULL, "", NULL, on_taken);
}

static void on_rested(uv_timer_t *timer) {
    club *c = timer->data;
    if (!c->is_taking)
        take_games(c);
}

void results_take_soon(club *c) {
    c->has_more_games = true;
    if (!uv_is_active((uv_handle_t *)&c->games_timer))
        uv_timer_start(&c->games_timer, on_rested, TAKING_REST_MS, 0);
}

static json_t *describe_game(const parlor_record *r) {
    return json_pack("{ss ss s[ss] s[ss]}", "id", r->id, "game", r->game, "accounts",
                     r->accounts[0], r->accounts[1], "names", r->players[0], r->players[1]);
}

/* A player who has left the table by then is still told what the game has changed. */
static void announce_ratings(errand *e, member *unused) {
    club *c = e->club;
    const json_t *accounts = json_object_get(e->task.given, "accounts");
    parlor_event event = letter_event(&e->letter, false);
    const parlor_table *t = c->hosting->table_named(c->hosting, e->task.operand);
    if (!errand_succeeded(e))
        return;
    if (t)
        c->hosting->announce(t, &event);
    if (!json_object_get(json_array_get(json_object_get(e->task.reply, "players"), 0), "change"))
        return;
    const member *m;
    TAILQ_FOREACH (m, &c->members, in_club)
        for (size_t seat = 0; seat < PARLOR_MAX_SEATS; seat++)
            if (str_equal(member_account(m), json_string_value(json_array_get(accounts, seat))) &&
                !c->hosting->table_of(m->client))
                c->hosting->tell(m->client, &event);
}

/* To an account's connections, except those at that table. Returns whether there were any. */
static bool tell_account(club *c, const char *account, const char *but_at, json_t *line) {
    bool is_heard = false;
    const member *m;
    TAILQ_FOREACH (m, &c->members, in_club) {
        const parlor_table *t = c->hosting->table_of(m->client);
        if (str_equal(member_account(m), account) && !(t && str_equal(t->name, but_at))) {
            tell(c, m->client, json_incref(line));
            is_heard = true;
        }
    }
    return is_heard;
}

static void tell_of_turn(club *c, const parlor_table *t, const parlor_record *r) {
    json_t *line = json_pack("{ss ss ss ss ss+++}", "event", "turn", "table", r->table, "id", r->id,
                             "game", r->game, "message", "It is your turn against ",
                             r->players[!r->turn], ": join ", r->table);
    tell_account(c, r->accounts[r->turn], t->name, line);
    tell_other_hosts(
        c, json_pack("{ss ss so}", "for", r->accounts[r->turn], "but_at", t->name, "line", line));
}

/* It is kept first, so that a host which tells it finds something to strike out. */
static void on_ending_kept(errand *e, member *unused) {
    if (json_object_get(e->task.given, "line"))
        tell_other_hosts(e->club, json_deep_copy(e->task.given));
}

static void pass_on_ending(errand *e, member *unused) {
    const char *account = json_text_at(e->task.given, "account");
    json_t *line = errand_succeeded(e) ? e->task.reply : NULL;
    if (line && tell_account(e->club, account, NULL, line))
        tell_other_hosts(e->club, json_pack("{ss sO}", "for", account, "line", line));
    else
        errand_send(e->club, &chore_keep_ending, NULL, NULL, e->task.operand,
                    json_pack("{ss ss so*}", "for", account, "ending", e->task.operand, "line",
                              json_deep_copy(line)),
                    on_ending_kept);
}

void results_hear_of_other(club *c, json_t *news) {
    const char *account = json_text_at(news, "for"), *ending = json_text_at(news, "ending");
    if (tell_account(c, account, json_text_at(news, "but_at"), json_object_get(news, "line")) &&
        *ending)
        errand_send(c, &chore_drop_ending, NULL, NULL, ending, json_pack("{ss}", "for", account),
                    NULL);
}

static void tell_the_absent(club *c, const parlor_table *t, const parlor_record *r) {
    for (int seat = 0; r->seats > 1 && seat < r->seats; seat++)
        if (*r->accounts[seat] && !c->hosting->seated(t, seat) && (r->begun || r->terms.days))
            errand_send(c, &chore_ending, NULL, NULL, r->id,
                        json_pack("{ss}", "account", r->accounts[seat]), pass_on_ending);
}

static void note_clock(club *c, const parlor_event *event) {
    const parlor_table *t = event->table;
    if (t->terms->clock && t->ticking >= 0 && event->type != PARLOR_EVENT_CLOSE)
        json_put(c->clocks_running, t->name, json_null());
    else if (t->terms->clock)
        json_object_del(c->clocks_running, t->name);
}

void results_hear(club *c, const parlor_event *event) {
    const parlor_table *t = event->table;
    const parlor_record *r = c->hosting->record(t);
    bool begins = event->type == PARLOR_EVENT_START, ends = event->type == PARLOR_EVENT_OVER;
    note_clock(c, event);
    if (!r || !event->shared || !parlor_event_has_position(event))
        return;
    if (ends || r->terms.days || (begins && r->terms.daily))
        results_take_soon(c);
    if (r->terms.rated && (begins || ends))
        errand_send(c, &chore_ratings_at_table, NULL, NULL, t->name, describe_game(r),
                    announce_ratings);
    if (r->terms.days && r->turn >= 0 && event->type != PARLOR_EVENT_STATE)
        tell_of_turn(c, t, r);
    if (ends)
        tell_the_absent(c, t, r);
    parlor_client *player = ends && r->terms.daily ? c->hosting->seated(t, 0) : NULL;
    if (player)
        daily_tell_standings(member_of(c, player), r);
}

static void on_ratings_read(errand *e, member *m) {
    if (m)
        m->awaits_ratings = false;
    errand_tell_asker(e, m);
}

void results_brief(member *m, const parlor_table *t) {
    club *c = m->club;
    const parlor_record *r = c->hosting->record(t);
    if (!r || !r->terms.rated || m->awaits_ratings)
        return;
    m->awaits_ratings = true;
    errand_send(c, &chore_ratings_at_table, m, NULL, "", describe_game(r), on_ratings_read);
}
