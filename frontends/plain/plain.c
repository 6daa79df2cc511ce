/* Typed commands in, sentences out, and never a cursor movement: the frontend for screen readers
 * and for terminals that can only print. */
#include "news.h"

#include "kit/base/text.h"
#include "kit/io/console.h"
#include "kit/present/board.h"
#include "kit/present/own_side.h"
#include "kit/present/sentence.h"
#include "kit/present/terms.h"

#include <string.h>

typedef struct plain {
    console console;
    narrator narrator;
    news news;
    bool greeted;
    bool welcomed;                        /* in a host's lobby */
    char waiting[PARLOR_MAX_COMMAND + 1]; /* a command that has yet to be confirmed, or "" */
} plain;

static const struct {
    const char *words;
    const char *command;
    bool slides; /* only in games that are played by direction */
} shorthands[] = {
    {"w", "up", true},           {"a", "left", true},      {"s", "down", true},
    {"d", "right", true},        {"u", "undo", false},     {"n", "new", false},
    {"b|board", "state", false}, {"?", "help", false},     {"q|exit", "quit", false},
    {"i", "hint", false},        {"o", "autoplay", false}, {"e", "review", false},
};

static bool has_game(const console *c) {
    return c->table && c->table->game;
}

static bool may(const console *c, uint32_t rights) {
    return c->host->allowed(c->client) & rights;
}

/* The user only watches a seat that their bot has. */
static int own_seat(const console *c) {
    int seat = c->host->seat(c->client);
    return seat >= 0 && c->table && !c->table->bots[seat] ? seat : -1;
}

static void greet(console *c) {
    /* The first game begins just before the computer is set to play it. */
    bool autoplaying = str_equal(c->host->setting(c->host, "autoplay"), "on");
    buffer_print(&c->output, "Hello, %s! ",
                 own_name(c->table, own_seat(c), c->host->name(c->client)));
    if (!has_game(c) || !may(c, PARLOR_MAY_MOVE | PARLOR_MAY_RESTART))
        buffer_add(&c->output, "You are watching. Type");
    else if (autoplaying)
        buffer_add(&c->output, "The computer is playing. To take over, type autoplay; or");
    else if (c->table->details->named_count)
        buffer_print(&c->output, "Type a move such as %s, or legal to hear them all; or",
                     c->table->details->named[0]);
    else if (c->table->details->has_own_names)
        buffer_add(&c->output, "Type a move, or legal to hear them all; or");
    else if (view_takes_cells(c->table->view))
        buffer_add(&c->output, "Type a cell such as a1, the letter being its column, to move; or");
    else
        buffer_add(&c->output, "Type left, right, up or down (a, d, w, s) to move; or");
    /* Help would turn the try that counts into practice. */
    bool counts = has_game(c) && c->table->terms->daily && !c->table->practice;
    if (may(c, PARLOR_MAY_HINT) && !counts)
        buffer_add(&c->output, " hint,");
    if (may(c, PARLOR_MAY_AUTOPLAY) && !autoplaying && !counts)
        buffer_add(&c->output, " autoplay,");
    buffer_add(&c->output, " board, rules, help or quit. Then press Enter.\n");
}

/* A screen reader runs lines together unless each ends in a full stop. */
static void add_as_sentences(buffer *out, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        bool stopped = length && strchr(".:", text[length - 1]);
        buffer_print(out, "%.*s%s\n", (int)length, text, stopped ? "" : ".");
        text += length + strspn(text + length, "\n");
    }
}

static void offer_what_is_next(console *c) {
    if (!may(c, PARLOR_MAY_RESTART) || (*c->table->terms->race && !c->table->practice))
        return;
    buffer_add(&c->output, "Type new to play again.\n");
    if (may(c, PARLOR_MAY_REVIEW))
        buffer_add(&c->output, "Type review to go through this game.\n");
}

static void tell_own_side(console *c, const parlor_event *event) {
    int side = own_side(c->table, own_seat(c));
    if (side < 0)
        return;
    verdict v = own_verdict(c->table, side);
    if (event->type == PARLOR_EVENT_START || event->type == PARLOR_EVENT_STATE)
        buffer_print(&c->output, "You are %s.\n", c->table->game->game->seat_names[side]);
    else if (event->type == PARLOR_EVENT_OVER && *v.brief)
        buffer_print(&c->output, "%s.\n", v.brief);
}

static void tell_way_out(console *c, const parlor_event *event) {
    bool shows_board = event->type == PARLOR_EVENT_START || event->type == PARLOR_EVENT_STATE;
    if (shows_board && c->table->terms->days && may(c, PARLOR_MAY_MOVE) &&
        c->table->standing.turn != PARLOR_NOBODY)
        buffer_add(&c->output, "Type away to come back to this game later.\n");
}

/* A list that nobody asked for comes whenever any score in it has changed. */
static bool tell_tables(plain *p, json_t *reply) {
    console *c = &p->console;
    bool unasked = p->news.tables && c->ready;
    if (!p->welcomed && !has_game(c))
        buffer_add(&c->output, "This is the lobby. Type watch or join and a table's code; or list, "
                               "games, club, help or quit. Then press Enter.\n");
    p->welcomed = true;
    news_add_tables(&p->news, reply, unasked ? &c->output : NULL);
    return unasked;
}

/* Returns false unless a rematch is all there is to tell a player of the seats. */
static bool tell_rematch(console *c) {
    int seat = own_seat(c);
    if (seat < 0 || !has_game(c) || c->table->seats[!seat].presence != PARLOR_PRESENT)
        return false;
    const parlor_seat *own = &c->table->seats[seat], *other = &c->table->seats[!seat];
    if (own->wants_rematch)
        buffer_print(&c->output, "You have asked %s for a rematch.\n", other->name);
    else if (other->wants_rematch)
        buffer_print(&c->output, "%s asks for a rematch. Type new to accept.\n", other->name);
    return own->wants_rematch || other->wants_rematch;
}

/* Returns true if no more is to be said of the event. */
static bool tell_news(plain *p, const parlor_event *event) {
    console *c = &p->console;
    if (str_equal(event->name, "seats"))
        return tell_rematch(c);
    if (!event->line || !choice_has("race|standings|tables", event->name))
        return false;
    json_t *said = json_loadb(event->line, event->length, 0, NULL);
    bool told = false;
    if (str_equal(event->name, "race"))
        news_follow_race(&p->news, said);
    else if (str_equal(event->name, "tables"))
        told = tell_tables(p, said);
    else if (!*event->text)
        news_add_standings(&p->news, said, uv_now(c->host->loop), &c->output);
    json_decref(said);
    return told;
}

static void show(console *c, const parlor_event *event) {
    plain *p = CONTAINER_OF(c, plain, console);
    if (!p->greeted && parlor_event_has_position(event)) {
        p->greeted = true;
        greet(c);
    }
    if (tell_news(p, event))
        return;
    if (event->type == PARLOR_EVENT_REPLY &&
        choice_has("review|leaders|player|devices|races", event->name))
        add_as_sentences(&c->output, event->text);
    else
        sentence_add_event(&c->output, &p->narrator, event);
    if (str_equal(event->name, "drill"))
        buffer_print(&c->output, "Type your move, ? to be shown, or %s.\n",
                     has_game(c) ? "board to go back to your game" : "quit");
    else if (str_equal(event->name, "answered"))
        buffer_add(&c->output, *c->drills ? "\n" : "Type drill for another.\n");
    tell_own_side(c, event);
    tell_way_out(c, event);
    if (str_equal(event->name, "help") && has_game(c) && terms_have_clocks(c->table->terms))
        buffer_add(&c->output, "Type clock for the time that is left.\n");
    if (event->type == PARLOR_EVENT_OVER && c->table->standing.turn == PARLOR_NOBODY)
        offer_what_is_next(c);
}

static const char *expand(const console *c, const char *typed) {
    bool slides = c->is_asked || (has_game(c) && !view_takes_cells(c->table->view));
    if (c->is_asked && choice_has("?|i|hint", typed))
        return "?";
    if (*c->drills && !has_game(c) && choice_has("b|board", typed))
        return c->drills;
    for (size_t i = 0; i < COUNT_OF(shorthands); i++)
        if ((slides || !shorthands[i].slides) && choice_has(shorthands[i].words, typed))
            return shorthands[i].command;
    return typed;
}

/* Returns false if the line is no answer but a command of its own. */
static bool take_answer(plain *p, const char *typed) {
    bool agreed = choice_has("y|yes", typed);
    if (agreed)
        console_submit(&p->console, p->waiting, strlen(p->waiting));
    else
        buffer_add(&p->console.output, "The game goes on.\n");
    p->waiting[0] = '\0';
    return agreed || choice_has("n|no", typed);
}

static void tell_clocks(console *c) {
    size_t before = c->output.length;
    if (has_game(c))
        clocks_describe(&c->output, c->table);
    buffer_add(&c->output, c->output.length > before ? ".\n" : "There is no clock here.\n");
}

/* Of the race that is followed, or else of the daily game. */
static void ask_for_standings(plain *p) {
    char command[PARLOR_WORD + 16];
    bool daily = !*p->news.race || (has_game(&p->console) && p->console.table->terms->daily);
    PRINT(command, "standings %s", daily ? "daily" : p->news.race);
    console_submit(&p->console, command, strlen(command));
}

static void obey(plain *p, const char *command) {
    console *c = &p->console;
    const char *question = c->host->question(c->client, command);
    if (choice_has("rules", command) && has_game(c)) {
        buffer_print(&c->output, "%s\n", c->table->game->game->rules);
    } else if (choice_has("clock|clocks", command)) {
        tell_clocks(c);
    } else if (choice_has("standings", command)) {
        ask_for_standings(p);
    } else if (question) {
        PRINT(p->waiting, "%s", command);
        buffer_print(&c->output, "%s Type yes or no.\n", question);
    } else {
        if (choice_has("review", command) && may(c, PARLOR_MAY_REVIEW)) /* it can take seconds */
            buffer_add(&c->output, "Going through the moves.\n");
        console_submit(c, command, strlen(command));
    }
}

static bool intercept(console *c, const line *typed) {
    plain *p = CONTAINER_OF(c, plain, console);
    char text[PARLOR_MAX_COMMAND + 1];
    if (typed->length >= sizeof text || memchr(typed->text, '\0', typed->length))
        return false;
    PRINT(text, "%.*s", (int)typed->length, typed->text);
    const char *words = text_trim(text);
    if (!*p->waiting || !take_answer(p, words))
        obey(p, expand(c, words));
    return true;
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    static const console_style style = {.show = show, .intercept = intercept};
    *instance = console_start(host, &style, sizeof(plain));
    return 0;
}

static void stop(void *instance) {
    news_free(&((plain *)instance)->news);
    console_stop(instance);
}

static const parlor_service service = {
    .flags = PARLOR_SERVICE_FRONTEND | PARLOR_SERVICE_PRESENTS | PARLOR_SERVICE_RESUMES |
             PARLOR_SERVICE_CONSOLE,
    .start = start,
    .stop = stop,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "plain", .version = PARLOR_VERSION,
              .summary = "a sentence a move, for screen readers", .service = &service);
