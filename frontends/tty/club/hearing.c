/* How the club's pages follow what the host says. */
#include "club/club.h"

#include "abilities.h"

#include "kit/base/text.h"

static void forget_race(club *c) {
    c->has_left_race = false;
    club_replies_forget(&c->replies, SAID_RACE);
    club_replies_forget(&c->replies, SAID_STANDINGS);
}

static void select_top(club *c) {
    c->sheet.rows.selected = 0;
    c->chosen[0] = '\0';
}

/* The pages that set a game up have served once it is there, so the way back is to the lobby. */
static void close_pages(club *c) {
    if (c->page == CLUB_PAIRING || c->page == CLUB_PLAY || c->page == CLUB_RACES ||
        (c->page == CLUB_RACE && c->seat >= 0 && !c->has_left_race)) {
        c->page = c->behind = CLUB_LOBBY;
        select_top(c);
    }
    c->open = false;
    c->prompt.query = NULL;
}

static bool is_followed_race(const club *c, const char *code) {
    return c->replies.said[SAID_RACE] &&
           str_equal(json_text_at(c->replies.said[SAID_RACE], "race"), code);
}

static void ask_for_own_games(club *c) {
    if (club_is_here(c) && *club_account(&c->replies))
        club_ask(c, "account");
}

static void hear_position(club *c, const parlor_table *table) {
    if (c->seat >= 0 && c->replies.said[SAID_RACE] && !is_followed_race(c, table->terms->race))
        forget_race(c);
    if (club_turns_elsewhere(&c->replies, table)) /* the list may be from before a move there */
        ask_for_own_games(c);
    close_pages(c);
}

static void hear_account(club *c, bool is_another) {
    if (c->presence != CLUB_PRESENT)
        club_ask(c, "games");
    c->presence = CLUB_PRESENT;
    if (!is_another)
        return;
    club_replies_forget(&c->replies, SAID_DEVICES);
    club_replies_forget(&c->replies, SAID_DAILY);
    play_page_load(c);
    if (c->open && c->page == CLUB_ACCOUNT) {
        select_top(c);
        club_open(c, CLUB_ACCOUNT);
    }
}

static void hear_race(club *c, const json_t *race, bool is_another) {
    const char *state = json_text_at(race, "state");
    c->has_left_race = false;
    if (is_another) {
        c->field_page = c->selected[CLUB_RACE] = 0;
        select_top(c);
    }
    /* Whoever takes their seat back hears of the race after the board, and is to stay there. */
    if (c->seat >= 0 && str_equal(state, "running") &&
        str_equal(c->facts.table->terms->race, json_text_at(race, "race")))
        return;
    if (is_another || (c->replies.you && choice_has("open|countdown", state)) ||
        (c->open && c->page != CLUB_RACE && c->page != CLUB_PROFILE && !c->facts.table->game))
        club_open(c, CLUB_RACE);
}

/* After a replay the user is back where they chose it; after their own game, in the lobby. */
static void hear_leaving(club *c, const json_t *line) {
    c->has_left_race |= c->open && c->page == CLUB_RACE && json_flag_at(line, "away") &&
                        json_flag_at(c->replies.said[SAID_STANDINGS], "final");
    bool reads_result = c->has_left_race && c->page == CLUB_RACE;
    if (!reads_result)
        forget_race(c);
    if (!reads_result && (c->page == CLUB_RACE || c->page == CLUB_PAIRING))
        club_open(c, CLUB_LOBBY);
    else if (!(c->facts.abilities & CAN_WAKE))
        club_open(c, CLUB_SAME);
}

static void hear_topic(club *c, json_t *line) {
    club_replies *r = &c->replies;
    bool same_account = str_equal(club_account(r), json_text_at(line, "name"));
    bool same_race = is_followed_race(c, json_text_at(line, "race"));
    bool was_final = json_flag_at(r->said[SAID_STANDINGS], "final");
    bool had_games = json_array_size(json_object_get(r->said[SAID_ACCOUNT], "games"));
    bool knew_games = r->said[SAID_GAMES];
    club_topic topic = club_replies_take(r, line, c->facts.table, c->ticker.now);
    /* What a page had asked before may be answered first. */
    if (c->prompt.sent && ((topic == SAID_ACCOUNT && !same_account) || topic == SAID_RACE ||
                           (topic == SAID_DEVICES && str_equal(c->prompt.command, "device"))))
        c->prompt = (prompt){0};
    if (topic == SAID_ACCOUNT) {
        if (!had_games && json_array_size(json_object_get(line, "games")) && c->page == CLUB_LOBBY)
            select_top(c);
        hear_account(c, !same_account);
    } else if (topic == SAID_GAMES && !knew_games) {
        play_page_load(c);
        races_page_load(c);
        leaders_page_load(c);
        if (c->open && !c->prompt.query)
            club_open(c, CLUB_SAME);
    } else if (topic == SAID_RACE) {
        hear_race(c, line, !same_race);
    } else if (topic == SAID_STANDINGS && r->said[SAID_RACE] && !was_final &&
               json_flag_at(line, "final") && club_standings_at(r, c->facts.table) &&
               !club_is_chase(line)) {
        club_open(c, CLUB_RACE);
    } else if (topic == SAID_LINK || topic == SAID_RECOVERY) {
        club_open(c, topic == SAID_LINK ? CLUB_LINK : CLUB_RECOVERY);
    } else if (topic == SAID_TABLES && club_is_here(c) && !c->open && c->seat < 0 &&
               !c->facts.table->game && !(c->facts.abilities & CAN_WAKE)) {
        club_open(c, CLUB_SAME);
    }
}

static bool hear_refusal(club *c, const json_t *line) {
    const char *code = json_text_at(line, "code");
    c->prompt.sent = false;
    if (c->presence != CLUB_ASKED || !choice_has("unknown-command|read-only|unavailable", code))
        return false;
    /* With the link down, the question has not reached the host. */
    c->presence =
        str_equal(code, "unavailable") && *c->facts.table->note ? CLUB_UNASKED : CLUB_ABSENT;
    return true;
}

/* What was asked while the link was down, or just before, has not been answered. */
static void hear_return(club *c) {
    if (c->presence == CLUB_ASKED)
        c->presence = CLUB_UNASKED;
    if (c->presence == CLUB_PRESENT && !c->replies.said[SAID_GAMES])
        club_ask(c, "games");
    c->prompt.sent = false;
    club_refresh(c);
}

static bool hear_line(club *c, json_t *line) {
    const char *name = json_text_at(line, "event");
    if (str_equal(name, "error"))
        return hear_refusal(c, line);
    if (choice_has("ended|closed", name))
        ask_for_own_games(c);
    if (str_equal(name, "seat")) {
        close_pages(c);
    } else if (json_flag_at(line, "reconnected")) {
        hear_return(c);
    } else if (str_equal(name, "turn")) {
        club_ask(c, "account");
    } else if (str_equal(name, "ok") && json_object_get(line, "pairing")) {
        club_replies_forget(&c->replies, SAID_OFFER);
        if (!*c->pairing) /* it was asked for on the command line */
            PRINT(c->pairing, "pair %s", json_text_at(line, "pairing"));
        c->pairing_since = c->ticker.now;
        club_open(c, CLUB_PAIRING);
    } else if (str_equal(name, "ok") && json_object_get(line, "replay")) {
        c->has_left_race = c->page == CLUB_RACE;
    } else if (json_flag_at(line, "withdrawn") && club_is_here(c)) {
        club_open(c, CLUB_LOBBY);
    } else if (choice_has("ok|closed", name) && json_object_get(line, "left") && club_is_here(c)) {
        if (str_equal(name, "ok") || !c->replies.said[SAID_RACE] ||
            is_followed_race(c, json_text_at(line, "left")))
            hear_leaving(c, line);
        else
            club_open(c, CLUB_RACE);
    } else {
        hear_topic(c, line);
    }
    return false;
}

/* A host shows that it has a club by knowing `account`. */
static void probe(club *c, const parlor_event *event) {
    bool serves = c->page == CLUB_PAIRING || choice_has("tables|seat|seats|race", event->name) ||
                  (parlor_event_has_position(event) && !str_equal(event->table->name, "main"));
    if (c->presence != CLUB_UNASKED || !serves || str_equal(event->name, "error") ||
        !(c->facts.abilities & PARLOR_MAY_SIT))
        return;
    c->presence = CLUB_ASKED;
    club_ask(c, "account");
}

bool club_hear(club *c, const parlor_event *event) {
    bool hushed = false;
    if (!c->facts.table || !event->table)
        return false;
    if (event->type == PARLOR_EVENT_START || event->type == PARLOR_EVENT_STATE) {
        hear_position(c, event->table);
    } else if (event->type == PARLOR_EVENT_OVER && c->facts.abilities & HAS_STANDINGS &&
               !(c->facts.abilities & PARLOR_MAY_SIT)) { /* a host would send these unasked */
        club_ask(c, "standings daily %s", event->table->game->name);
    } else if (event->type == PARLOR_EVENT_OVER && event->table->terms->days) {
        ask_for_own_games(c);
    } else if (event->line &&
               (event->type == PARLOR_EVENT_REPLY || event->type == PARLOR_EVENT_NEWS) &&
               !choice_has("hint|review|history", event->name)) {
        json_t *line = json_loadb(event->line, event->length, 0, NULL);
        hushed = hear_line(c, line);
        json_decref(line);
    }
    probe(c, event);
    return hushed;
}
