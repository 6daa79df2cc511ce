/* Decides what each line from the host means, and whether the table is to have it. */
#include "kit/base/text.h"
#include "remote.h"

#include <inttypes.h>
#include <strings.h>

enum {
    POLL_MS = 1000,
    PAUSED_RETRY_MS = 1000,
    POLLS_PER_PROBE = 15,
    PLAYER_PATIENCE_MS = 120000, /* after which a script that plays gives the host up */
};

#define RECONNECTING "Connection lost; reconnecting"

static bool plays(const remote *r) {
    return *r->place.token || waiting_for_game(r);
}

static void on_lost(void *user, const char *cause, bool refused) {
    remote *r = user;
    const parlor_host *host = r->host;
    parlor_error error;
    bool weary = plays(r) && !host->lingers && r->lost_at &&
                 uv_now(host->loop) - r->lost_at > PLAYER_PATIENCE_MS;
    if (!r->has_greeted || weary) {
        set_error(&error, "cannot connect to %s: %s%s", r->site.title, cause,
                  refused          ? ""
                  : r->site.on_web ? "; is that the address of a Parlor site?"
                                   : "; is parlor running there, with serve or --listen?");
        remote_finish(r, error.message);
        return;
    }
    set_error(&error, "lost the link to %s (%s)", r->site.title, cause);
    if (r->errand.only_asks) {
        remote_finish(r, error.message);
        return;
    }
    set_error(&error, "%s; reconnecting", error.message);
    if (!host->lingers && (!r->lost_at || (refused && !r->distrusts)))
        host->warn(host, error.message);
    r->distrusts |= refused;
    remote_retry_later(r, RECONNECTING);
    /* On a screen, a warning would stay when the link is back. */
    set_error(&error, RECONNECTING " (%s)", cause);
    if (host->lingers && refused)
        host->set_note(host, error.message);
}

/* This also keeps the host from closing the link as idle. A site of 1.0 sends no `ping` line, so it
 * is given something to answer. */
static void poll_tables(uv_timer_t *timer) {
    remote *r = timer->data;
    if (answering(r))
        return;
    if (r->serves && (!*r->place.table || r->place.dozing))
        remote_send(r, FOR_POLLING, NULL, "list");
    else if (r->site.predates_lines && ++r->polls % POLLS_PER_PROBE == 0)
        remote_send(r, FOR_NOBODY, NULL, "stats");
}

/* A site of 1.0 takes us for a page, and for a watcher too until we ask as a page does. */
static void on_hello(remote *r, const json_t *event) {
    bool was_known = r->site.predates_lines;
    r->site.predates_lines = true;
    if (was_known && !json_flag_at(event, "serving")) {
        r->site.predates_lines = false; /* a local game would make us its player */
        remote_retry_later(r, "");
    } else if (!was_known && json_flag_at(event, "serving")) {
        remote_hang_up(r);
        remote_dial_after(r, 0);
    }
}

static void greet_local_game(remote *r, const json_t *event) {
    if (r->errand.joins && !(r->opening && is_command(r->opening, "watch"))) {
        parlor_error error;
        set_error(&error, "%s is a local game, which can only be watched; use parlor watch",
                  r->site.title);
        remote_finish(r, error.message);
        return;
    }
    r->arrived = true;
    if (r->opening && strcasecmp(json_text_at(event, "table"), operand_of(r->opening)) != 0)
        remote_send(r, FOR_OPENING, NULL, r->opening);
    exchanges_send(&r->unsent, &r->sent, r->link);
}

/* A host speaks first, and that tells what it is. Returns whether the greeting is a position. */
static bool on_greeting(remote *r, const json_t *event) {
    bool tells_return = r->has_refused || (r->has_greeted && r->host->lingers);
    r->greeted = r->has_greeted = true;
    r->wants_pongs = r->serves = str_equal(json_text_at(event, "event"), "tables");
    r->lost_at = 0;
    r->distrusts = r->is_paused = false;
    waiting_set_note(r);
    if (tells_return) /* a screen then asks again for whatever went unanswered */
        remote_feed(r, json_pack("{ss sb ss}", "event", "ok", "reconnected", true, "message",
                                 "The link is back."));
    r->has_refused = false;
    uv_timer_start(&r->poll, poll_tables, POLL_MS, POLL_MS);
    if (!r->serves) {
        greet_local_game(r, event);
    } else {
        remote_send(r, FOR_PROMISING, NULL, "pong");
        unknown_key_retry(r);
        if (!account_sign_in(r))
            opening_arrive(r);
    }
    if (r->arrived)
        r->retry_ms = FIRST_RETRY_MS;
    return !r->serves && r->greeted;
}

static void on_pong(remote *r) {
    exchange *e = answering(r);
    if (e && e->postponed) {
        e->postponed = false;
        STAILQ_REMOVE_HEAD(&r->sent, next);
        STAILQ_INSERT_TAIL(&r->postponed, e, next);
    } else {
        exchanges_settle(&r->sent, r->host, NULL);
    }
    if (!r->arrived && !answering(r)) {
        r->retry_ms = FIRST_RETRY_MS;
        opening_arrive(r);
    }
}

/* Returns whether the error is for the table. */
static bool on_error(remote *r, const json_t *event) {
    const char *code = json_text_at(event, "code");
    unknown_key_check_choice(r, event);
    bool goes_back =
        answering_for(r) == FOR_RETURNING || (answering_for(r) == FOR_OPENING && !r->opening);
    if (goes_back && json_flag_at(event, "paused")) {
        if (!r->host->lingers)
            r->host->warn(r->host, json_text_at(event, "message"));
        r->retry_ms = PAUSED_RETRY_MS;
        remote_retry_later(r, PLAY_IS_PAUSED);
        return false;
    }
    switch (answering_for(r)) {
    case FOR_PROMISING:
        r->wants_pongs = false;
        return false;
    case FOR_LOGIN:
    case FOR_ENROLLING:
        account_refused(r, event);
        return false;
    case FOR_NAMING:
        r->account.name_is_taken = str_equal(code, "name-taken");
        return !choice_has("name-taken|unknown-command", code);
    case FOR_RENAMING:
        return !str_equal(code, "unknown-command");
    case FOR_RETURNING:
        opening_seat_gone(r, event);
        return false;
    case FOR_OPENING:
        opening_table_gone(r, event);
        return false;
    case FOR_CLIENT:
        return !waiting_postpones(r, event);
    case FOR_POLLING:
        return true;
    default:
        return false;
    }
}

static bool is_list_shown(remote *r, json_t *event) {
    bool polled = answering_for(r) == FOR_POLLING;
    if (polled && (r->place.dozing || waiting_goes_on(r) || json_equal(event, r->tables)))
        return false;
    json_decref(r->tables);
    r->tables = json_deep_copy(event);
    return true;
}

/* What an account waited for ends when it is signed out. */
static bool on_account(remote *r, const json_t *event) {
    if (*r->account.name && !str_equal(json_text_at(event, "name"), r->account.name)) {
        waiting_clear(&r->waiting);
        waiting_set_note(r);
    }
    return account_hear(r, event);
}

/* Returns whether the line is for the table. */
static bool on_news(remote *r, json_t *event) {
    const char *name = json_text_at(event, "event");
    purpose why = answering_for(r);
    if (str_equal(name, "tables"))
        return is_list_shown(r, event);
    if (str_equal(name, "account"))
        return on_account(r, event);
    if (why == FOR_BEST && str_equal(name, "best")) {
        place_show_best(r, MAX(json_number_at(event, "best"), 0));
        return false;
    }
    if ((why == FOR_NOBODY && choice_has("devices|stats", name)) ||
        ((why == FOR_NAMING || why == FOR_RENAMING) && str_equal(name, "ok")))
        return false;
    if (*r->place.token && str_equal(name, "closed") && json_flag_at(event, "asleep"))
        return place_sleep(r, event);
    if (choice_has("paused|resumed|closed", name))
        r->is_paused = str_equal(name, "paused");
    opening_follow_player(r, event);
    place_track(r, event);
    waiting_track(r, event);
    if (*r->place.token)
        place_follow_game(r, event);
    if (!str_equal(name, "seat")) /* its position is still to come */
        waiting_set_note(r);
    return true;
}

/* Returns whether the line is for the table. */
static bool on_event(remote *r, json_t *event) {
    const char *name = json_text_at(event, "event");
    bool refused = str_equal(name, "error");
    if (str_equal(name, "tables")) {
        json_decref(r->known);
        r->known = json_incref(event);
    }
    if (str_equal(name, "bye") && (r->host->lingers || plays(r)))
        remote_retry_later(r, "The host has left; waiting for it to return");
    else if (str_equal(name, "bye"))
        remote_finish(r, NULL);
    else if (r->site.on_web && !r->greeted && str_equal(name, "hello"))
        on_hello(r, event);
    else if (r->site.predates_lines && choice_has("table|warning", name))
        return false;
    else if (refused && !r->greeted && r->lost_at)
        remote_retry_later(r, "");
    else if (refused && !r->greeted)
        remote_fail(r, event);
    else if (refused)
        return on_error(r, event);
    else if (r->greeted && str_equal(name, "pong"))
        on_pong(r);
    else if (!r->greeted || !str_equal(name, "ping"))
        return (r->greeted || on_greeting(r, event)) && on_news(r, event);
    else if (r->wants_pongs && answering_for(r) != FOR_PROMISING)
        link_send(r->link, "pong");
    return false;
}

/* A script that came for one table goes with it, unless its game sleeps or its race goes on. */
static bool is_the_end(const remote *r, const json_t *event) {
    return waiting_is_fulfilled(r, event) ||
           (str_equal(json_text_at(event, "event"), "closed") && !r->host->lingers &&
            !r->errand.stays && !r->place.dozing && !waiting_goes_on(r) &&
            (r->errand.opening || !r->errand.joins));
}

/* The table is fed the line's own text and parses it again, since only text crosses the ABI. That
 * is also what explains a line which cannot be read here. */
static void on_received(void *user, const line *next) {
    remote *r = user;
    json_t *event =
        next->length > PARLOR_MAX_LINE ? NULL : json_loadb(next->text, next->length, 0, NULL);
    const char *name = json_text_at(event, "event");
    parlor_error error;
    if (choice_has("seats|start|state|race", name) &&
        opening_check_game(r, json_text_at(event, "game"), &error) < 0) {
        remote_finish(r, error.message);
    } else if ((!*name || on_event(r, event)) &&
               remote_pass(r, name, next->text, next->length, &error) < 0) {
        set_error(&error, "%s:%" PRIu64 ": %s", r->site.title, next->number, error.message);
        remote_finish(r, error.message);
    } else if (r->arrived && is_the_end(r, event)) {
        remote_finish(r, NULL);
    } else if (r->arrived && !waiting_for_game(r)) {
        exchanges_send(&r->postponed, &r->sent, r->link);
    }
    json_decref(event);
}

const link_callbacks hearing_callbacks = {on_received, on_lost};
