#include "drills.h"

#include "backlog.h"
#include "cards.h"
#include "kit/base/days.h"
#include "kit/base/secrets.h"
#include "kit/base/text.h"
#include "kit/present/picture.h"
#include "kit/teaching/lesson_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SOLVED_A_STAGE = 3, LOOKED_AT = 100, REVIEWED_AT_ONCE = 3, MOST_TRIES = 20 };

typedef struct session {
    store *store;
    const learner *who;
    char owner[OWNER_TEXT];
    const char *game;
    parlor_error error;
} session;

typedef struct own_games {
    const learner *who;
    candidates found;
} own_games;

static bool take_own(void *user, const parlor_record *r) {
    own_games *o = user;
    if (game_is_reviewed(r) && game_is_quick_to_review(r) &&
        (*o->who->account || str_equal(r->players[r->own_seat], o->who->name)))
        candidates_add(&o->found, r->id, r->updated);
    return true;
}

static bool is_from_play(const card *c) {
    return c->number && (*c->source || c->step >= 0);
}

/* The background may not have got to the learner's latest games yet. */
static int find_in_latest_games(session *d, card *c) {
    store *s = d->store;
    bool at_host = *d->who->account;
    parlor_search search = {.game = d->game,
                            .account = at_host ? d->who->account : NULL,
                            .flags = at_host ? PARLOR_FIND_ENDED
                                             : PARLOR_FIND_LOCAL | PARLOR_FIND_LAST_PLAYED,
                            .most = LOOKED_AT,
                            .patience = PARLOR_SOON};
    own_games o = {.who = d->who};
    int status = MIN(s->ledger->games(s->ledger, &search, take_own, &o, &d->error), 0);
    for (size_t i = 0, done = 0; i < o.found.count && done < REVIEWED_AT_ONCE && status == 0; i++) {
        if (is_from_play(c))
            break;
        if (backlog_is_reviewed(s, o.found.items[i].id))
            continue;
        status = backlog_review(s, o.found.items[i].id, &d->error);
        done++;
        json_decref(c->lesson);
        *c = cards_next(s, d->owner, d->game);
    }
    free(o.found.items);
    return status;
}

/* Returns the stage's number, or -1 if the game has none. */
static int stage_of(session *d, const parlor_plugin *game, char *name, size_t size) {
    const char *stages = game->abi_minor >= 1 ? game->game->stages : NULL;
    int count = 0;
    for (const char *rest = stages; choice_next(&rest, name, size);)
        count++;
    *name = '\0';
    if (!count)
        return -1;
    int stage =
        (int)(MAX(cards_solved(d->store, d->owner, game->name), 0) / SOLVED_A_STAGE % count);
    for (int i = 0; i <= stage; i++)
        choice_next(&stages, name, size);
    return stage;
}

static int find_in_coachs_games(session *d, const char *name, card *c) {
    store *s = d->store;
    const parlor_plugin *game = s->coaching->game(s->coaching, name);
    if (!game)
        return INVALID(&d->error, "there is no game '%.40s'", name);
    char code[PARLOR_CODE], stage[sizeof c->stage];
    int status = s->coaching->find(s->coaching, name, stage_of(d, game, stage, sizeof stage),
                                   secret_number(), s->cancelled, code, &d->error);
    if (status == 0)
        *c = cards_add_own(s, d->owner, name, code, stage);
    return status;
}

/* Returns 1 if the coach no longer finds the answer clear, and the card is gone. */
static int open_card(session *d, card *c) {
    store *s = d->store;
    char *lesson = NULL;
    int status = s->coaching->teach(s->coaching, c->game, c->options, c->code, s->cancelled,
                                    &lesson, &d->error);
    if (status == PARLOR_EINVAL)
        cards_remove(s, c);
    if (status == 0 && !atomic_load(s->cancelled)) {
        cards_open(s, d->owner, c, lesson);
        c->lesson = json_loads(lesson, 0, NULL);
    }
    free(lesson);
    return status == PARLOR_EINVAL ? 1 : atomic_load(s->cancelled) ? PARLOR_ECANCELED : status;
}

static int choose_card(session *d, const char *usual, card *c) {
    *c = cards_next(d->store, d->owner, d->game);
    int status = is_from_play(c) ? 0 : find_in_latest_games(d, c);
    if (status == 0 && !c->number)
        status = find_in_coachs_games(d, d->game ? d->game : usual, c);
    return status < 0 || c->lesson ? status : open_card(d, c);
}

static json_t *origin_of(const card *c) {
    buffer text = {0};
    char day[DAY_TEXT];
    day_write(day_of(c->time), day);
    if (*c->source)
        buffer_print(&text, "From your game of %s, move %" PRId64 ".", day, c->move);
    else
        buffer_print(&text, "From the coach's games%s%s.", *c->stage ? ": " : "", c->stage);
    buffer_add(&text, c->step >= 0 ? " You have missed it before." : "");
    json_t *origin = json_safe_string(buffer_text(&text));
    buffer_free(&text);
    return origin;
}

/* The position and where it is from, without the answer. */
static json_t *reply_about(session *d, const char *event, const card *c) {
    const parlor_plugin *game = d->store->coaching->game(d->store->coaching, c->game);
    json_t *reply =
        json_pack("{ss sI so so so}", "event", event, "card", (json_int_t)c->number, "game",
                  json_safe_string(c->game), "title",
                  json_safe_string(game ? game->game->title : c->game), "from", origin_of(c));
    json_object_update_missing(reply, c->lesson);
    json_object_del(reply, "answers");
    if (*c->source)
        json_put(reply, "id", json_safe_string(c->source));
    if (*c->stage)
        json_put(reply, "stage", json_safe_string(c->stage));
    return reply;
}

static json_t *with_message(json_t *reply, buffer *text) {
    json_put(reply, "message", json_stringn(buffer_text(text), text->length - 1));
    buffer_free(text);
    return reply;
}

static json_t *question(session *d, const card *c) {
    json_t *reply = reply_about(d, "drill", c);
    static const char *const telling[] = {"best", "direction", "cell", "line"};
    for (size_t i = 0; i < COUNT_OF(telling); i++)
        json_object_del(reply, telling[i]);
    const char *side = json_string_value(
        json_array_get(json_object_get(reply, "sides"), (size_t)json_number_at(reply, "seat")));
    json_put(
        reply, "say",
        json_sprintf("%s%sWhich move is best?", side ? side : "", side ? " is to move. " : ""));
    json_put(reply, "waiting", json_integer(cards_waiting(d->store, d->owner, d->game)));
    buffer text = {0};
    buffer_print(&text, "%s. %s\n", json_text_at(reply, "title"), json_text_at(reply, "from"));
    picture_add_rows(&text, reply);
    buffer_print(&text, "%s\n", json_text_at(reply, "say"));
    return with_message(reply, &text);
}

json_t *drills_ask(store *s, const learner *who, const char *game, const char *usual) {
    session d = {.store = s, .who = who, .game = game, .error = {"no position has a clear answer"}};
    learner_key(who->name, who->account, d.owner);
    card c = {0};
    int status = 1;
    for (int i = 0; i < MOST_TRIES && status == 1 && s->db.status == SQLITE_OK; i++)
        status = choose_card(&d, usual, &c);
    json_t *reply = status == 0 ? question(&d, &c)
                                : json_error_reply("unavailable", status == PARLOR_ECANCELED
                                                                      ? "Parlor is stopping"
                                                                      : d.error.message);
    json_decref(c.lesson);
    return reply;
}

/* The verdict on a move that is given by its name, as "cell N", or as a small board's digit. */
static json_t *verdict_on(const card *c, const char *move) {
    const json_t *answers = json_object_get(c->lesson, "answers");
    const json_t *rows = json_object_get(c->lesson, "board");
    enum { DIGITS = 9 };
    uint64_t cell = UINT64_MAX;
    if (strncmp(move, "cell ", strlen("cell ")) == 0)
        parse_number(move + strlen("cell "), &cell);
    else if (json_array_size(rows) * json_array_size(json_array_get(rows, 0)) <= DIGITS &&
             parse_number(move, &cell))
        cell--;
    for (size_t i = 0; i < json_array_size(answers); i++) {
        json_t *verdict = json_array_get(answers, i);
        if (str_equal(json_text_at(verdict, "move"), move) ||
            (json_object_get(verdict, "cell") && (uint64_t)json_number_at(verdict, "cell") == cell))
            return verdict;
    }
    return NULL;
}

/* After a right answer, the explanation is about the move of the game, or else the next best. */
static json_t *explanation(session *d, const card *c, json_t *given) {
    const json_t *answers = json_object_get(c->lesson, "answers");
    const char *best = json_text_at(c->lesson, "best");
    bool is_right = given == json_array_get(answers, 0);
    json_t *other = verdict_on(c, c->played);
    if (!other || other == json_array_get(answers, 0))
        other = json_array_get(answers, 1);
    json_t *reply = reply_about(d, "answered", c), *verdict = given && !is_right ? given : other;
    const char *returns = cards_answer(d->store, d->owner, c, is_right);
    json_put(reply, "right", json_boolean(is_right));
    json_put(reply, verdict == given ? "played" : "other", json_incref(verdict));
    char say[256], game[64] = "";
    if (*c->played && !str_equal(c->played, best))
        PRINT(game, " In the game you played %s%s.", c->played,
              str_equal(c->played, json_text_at(given, "move")) ? " too" : "");
    if (given && !is_right)
        PRINT(say, "You chose %s, but the best move is %s.%s", json_text_at(given, "move"), best,
              game);
    else
        PRINT(say, is_right ? "Correct: the best move is %s.%s" : "The best move is %s.%s", best,
              game);
    json_put(reply, "say", json_safe_string(say));
    if (returns)
        json_put(reply, "returns", json_sprintf("This position comes back in %s.", returns));
    buffer text = {0};
    buffer_print(&text, "%s\n", json_text_at(reply, "say"));
    lesson_add_verdict(&text, verdict);
    lesson_add_line(&text, reply);
    if (returns)
        buffer_print(&text, "%s\n", json_text_at(reply, "returns"));
    return with_message(reply, &text);
}

static json_t *refuse_move(const card *c, const char *move) {
    parlor_error error;
    set_error(&error,
              "'%.20s' is not a legal move in this position; answer with %s, or with ? to be shown",
              move,
              json_object_get(c->lesson, "directions") ? "a direction that changes the board"
                                                       : "a cell such as b2");
    return json_error_reply("illegal-move", error.message);
}

json_t *drills_answer(store *s, const learner *who, char *words) {
    session d = {.store = s, .who = who};
    learner_key(who->name, who->account, d.owner);
    text_lower(words);
    char *named = strstr(words, " card=");
    uint64_t number = 0;
    if (named && !parse_number(named + strlen(" card="), &number))
        return json_error_reply("bad-option", "card= takes the number that came with the question");
    if (named)
        *named = '\0';
    const char *move = text_trim(words);
    card c = cards_open_one(s, d.owner);
    json_t *given = verdict_on(&c, move), *reply;
    if (json_array_size(json_object_get(c.lesson, "answers")) < 2 ||
        (named && number != (uint64_t)c.number))
        reply = json_error_reply("stale", "that question is not open; `drill` asks the next one");
    else
        reply = given || str_equal(move, "?") ? explanation(&d, &c, given) : refuse_move(&c, move);
    json_decref(c.lesson);
    return reply;
}
