/* What the parts of the remote source share. Each part calls only those listed before it. */
#ifndef REMOTE_REMOTE_H
#define REMOTE_REMOTE_H

#include "errand.h"
#include "exchange.h"
#include "keyring.h"
#include "kit/io/handles.h"
#include "ticket.h"
#include "words.h"

#include <string.h>

/* The table's notes that more than one part sets. */
#define CONNECTING "Connecting"
#define PLAY_IS_PAUSED "Play is paused until the host has its database again"

typedef struct account {
    char name[PARLOR_NAME]; /* on this link; "" for a guest */
    kept_key key;           /* what signs us in on the next */
    kept_key chosen;        /* the last that `login NAME` took from the keyring */
    kept_key unknown;    /* what the host did not know, and is asked about again on the next link */
    size_t spares_tried; /* on this link */
    json_t *games;       /* its unfinished games, as the host last listed them */
    json_t *with_endings; /* the last `account` line that told of games that ended meanwhile */
    bool name_is_taken;   /* the name that a guest gave is an account's */
    bool has_told_of_name;
} account;

typedef struct place {
    char table[PARLOR_NAME];
    char token[PARLOR_NAME];
    char id[PARLOR_NAME];
    bool has_ended; /* that game, as we have seen */
    bool is_scored;
    size_t seat;
    bool owned;                   /* the seat is our account's */
    bool has_vacancy;             /* the table waits for another player */
    char wake[COMMAND_WITH_WORD]; /* takes back the game that sleeps or that we stepped away from */
    bool dozing;                  /* that game is still at our table; the next command wakes it */
    const char *asked;            /* the user's own opening, if it led to this seat; or "" */
    ticket ticket;
    json_t *refused; /* the tokens that have been tried in vain in this run, as keys; or NULL */
    int64_t best;    /* or -1 unless the host has told it */
} place;

typedef enum race_stage { RACE_OPEN, RACE_COUNTING, RACE_RUNNING, RACE_DECIDED } race_stage;

/* What we are at the host for, besides a table. */
typedef struct waiting {
    char *pairing; /* the `pair` command that has yet to find an opponent, or NULL */
    char race[PARLOR_NAME];
    race_stage stage;
    bool racing;                 /* rather than watching */
    char recording[PARLOR_NAME]; /* the id of the past game that is shown */
    bool recording_ends;         /* with an `over` */
    const char *asked;           /* the user's own opening, if it led to any of this; or NULL */
} waiting;

typedef struct remote {
    const parlor_host *host;
    site site;
    errand errand;
    const char *opening; /* the user's own, until it has led somewhere; or NULL */
    account account;
    place place;
    waiting waiting;
    json_t *tables; /* the list that was shown last */
    json_t *known;  /* the list that was heard last */
    buffer held;    /* lines that wait for the first one on which a script can act */
    bool has_shown; /* that one */

    host_link *link;
    bool greeted;     /* on this link */
    bool arrived;     /* and signed in, so the user's commands can be sent */
    bool has_greeted; /* on any */
    bool serves;      /* the host is `parlor serve` */
    bool wants_pongs; /* the host has not refused them on this link */
    bool has_refused; /* a command, since the link went down */
    bool distrusts;   /* has said why the host will not do, since the link went down */
    bool is_paused;   /* the host has said so on this link */
    bool finished;    /* no link will come back */
    uint64_t lost_at; /* 0 while the link is up */
    uint64_t retry_ms;
    uint64_t polls;
    struct exchanges unsent;
    struct exchanges sent;
    struct exchanges postponed; /* a script's moves, for a game that has yet to begin */

    handles handles;
    uv_timer_t retry;
    uv_timer_t poll;
} remote;

/* The exchange that the host is answering, or NULL. */
static inline exchange *answering(const remote *r) {
    return STAILQ_FIRST(&r->sent);
}

static inline purpose answering_for(const remote *r) {
    return answering(r) ? answering(r)->purpose : FOR_CLIENT;
}

/* session.c */

enum { FIRST_RETRY_MS = 100 };

void remote_send(remote *r, purpose why, parlor_request *request, const char *command);

/* Feeds the table a line of the host's, whose event is `name`. Returns as `feed` does. */
int remote_pass(remote *r, const char *name, const char *text, size_t length, parlor_error *error);

/* Feeds the table a line of our own. Releases `event`. */
void remote_feed(remote *r, json_t *event);

void remote_dial_after(remote *r, uint64_t milliseconds);
void remote_hang_up(remote *r);
void remote_retry_later(remote *r, const char *note);

/* Refuses every command that waits. */
void remote_give_up(remote *r);

/* Appends the sentences in which an `account` line tells of games that ended meanwhile, each after
 * a line break. `event` may be NULL. */
void remote_add_endings(buffer *out, const json_t *event);

/* Ends the link for good: because of `trouble` unless that is NULL, or of the host's answer. */
void remote_finish(remote *r, const char *trouble);
void remote_fail(remote *r, const json_t *event);

/* unknown_key.c */

static inline keyring ring_of(const remote *r) {
    return (keyring){r->host->data_folder, r->site.title};
}

/* For the `bad-key` that answers FOR_LOGIN. Leaves the account a spare key to try, or none. */
void unknown_key_put_aside(remote *r);

/* On a new link; and once the host has signed us in. */
void unknown_key_retry(remote *r);
void unknown_key_settle(remote *r);

/* For any error: notes a key that `login NAME` has sent in vain. */
void unknown_key_check_choice(remote *r, const json_t *event);

/* account.c */

void account_load(remote *r);

/* Returns whether there is anything to sign in with, and so an answer to wait for. */
bool account_sign_in(remote *r);

/* What to send for `login WORD`, where WORD may be the name of an account whose key is kept. */
void account_spell_login(remote *r, const char *word, buffer *command);

/* For an `account` line. Returns whether the table gets it as it is. */
bool account_hear(remote *r, const json_t *event);

/* For the error that answers FOR_LOGIN or FOR_ENROLLING. */
void account_refused(remote *r, const json_t *event);

/* A guest gives a name before sitting down, and is told afterwards if the host refused it. */
void account_send_name(remote *r);
void account_tell_of_name(remote *r);

/* Whether signing in has told how that game ended. */
bool account_has_heard_of(const remote *r, const char *id);

/* The account's unfinished game of that id, or its daily game of that kind; or NULL. */
const json_t *account_game(const remote *r, const char *id);
const json_t *account_daily_game(const remote *r, const char *game);

/* waiting.c */

/* For any event that the table gets. */
void waiting_track(remote *r, const json_t *event);
void waiting_clear(waiting *w);

/* For the refusal of a user's command. Returns whether that is a script's move, which is not
 * refused but sent again once the awaited game has begun. */
bool waiting_postpones(remote *r, const json_t *error);

/* Whether a game of ours is yet to be dealt. */
bool waiting_for_game(const remote *r);

/* Whether that or the result of a race is still to come. */
bool waiting_goes_on(const remote *r);

/* Whether `event`, which the table has been given, was the last of what a script came to see. */
bool waiting_is_fulfilled(const remote *r, const json_t *event);

/* Asks for the same again on a new link. */
void waiting_renew(remote *r);

/* A race knows a guest only by their seat. One who has lost it goes on as a watcher. */
void waiting_outlive_seat(remote *r);

/* Says what is being waited for. While the table has no game, that is also what keeps a script
 * whose input has ended. */
void waiting_set_note(remote *r);

/* place.c */

/* For any event; and, while we have a seat, for what it means to the ticket and the best score. */
void place_track(remote *r, const json_t *event);
void place_follow_game(remote *r, const json_t *event);

/* `event` may be NULL. */
void place_keep_ticket(remote *r, const json_t *event);
void place_show_best(remote *r, int64_t score);
bool place_sleep(remote *r, json_t *closed);

/* The command that takes a seat back on a new link. */
void place_spell_return(const remote *r, const char *id, const char *token,
                        char command[COMMAND_WITH_WORD]);

/* opening.c */

/* Once signed in: finds the table that the user asked for, or that the last link was at. */
void opening_arrive(remote *r);

/* Each returns 0, or PARLOR_EFAIL if the game, or that of the table which a `join` or a `watch`
 * names, is not installed here. */
int opening_check_game(const remote *r, const char *game, parlor_error *error);
int opening_check_table(const remote *r, const char *command, parlor_error *error);

/* For any event: a person who watches goes along when a table's player opens another, and a script
 * whose slow game sleeps goes back when the opponent has moved. */
void opening_follow_player(remote *r, const json_t *event);

/* For the error that answers FOR_RETURNING, and FOR_OPENING. */
void opening_seat_gone(remote *r, const json_t *event);
void opening_table_gone(remote *r, const json_t *event);

/* hearing.c */

extern const link_callbacks hearing_callbacks;

/* relay.c */

void relay_command(void *instance, parlor_request *request, const char *command);

/* remote.c */

extern const parlor_service remote_service;

#endif
