#include "host/loop/visitor.h"

#include "host/loop/notices.h"
#include "kit/base/text.h"
#include "kit/disk/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LAST_WORDS = 8192 };

/* An event to pass on, or else a question. */
typedef struct letter {
    job job;
    visitor *visitor;
    STAILQ_ENTRY(letter) next;
    char table[PARLOR_NAME];
    bool is_delivered;

    char *event;
    parlor_event_type type;
    const parlor_game *game;
    int seat;
    bool is_news; /* the first that the bot hears of this game */

    match match;
    step now;
    int status;
    parlor_move move;
    parlor_error error;
} letter;

struct visitor {
    core *core;
    bot bot; /* belongs to the letter that is under way */
    char name[PARLOR_NAME];
    const parlor_plugin *game;
    FILE *errors;                  /* the bot's, while a screen would be spoilt by them; or NULL */
    STAILQ_HEAD(, letter) letters; /* that wait */
    bool is_delivering;
    char shown[PARLOR_ID]; /* the game that it is in */
    bool is_in_game;

    const letter *question;
    visitor_answer *answer;
    void *user;
};

void visitor_open(core *c, const char *command, bot_terms terms, const char *name,
                  const parlor_plugin *game) {
    FILE *errors = c->has_screen && isatty(STDERR_FILENO) ? tmpfile() : NULL;
    terms.errors = errors ? fileno(errors) : STDERR_FILENO;
    visitor *v = c->visitor = mem_alloc(1, sizeof *v);
    *v = (visitor){c, {.command = command, .terms = terms}, .game = game, .errors = errors};
    PRINT(v->name, "%s", name);
    STAILQ_INIT(&v->letters);
}

const char *visitor_name(const core *c, const parlor_plugin *game) {
    return c->visitor && c->visitor->game == game ? c->visitor->name : NULL;
}

bool visitor_has_seat(const core *c, const setup *s, int seat) {
    const char *opponent = setup_computer(s, seat);
    return opponent && visitor_name(c, s->game) && str_equal(opponent, BOT);
}

/* If the program cannot be started, the next question tries again, and tells. */
static void pass_on(letter *l, const atomic_bool *cancelled) {
    visitor *v = l->visitor;
    if (l->is_news) {
        bot_rise(&v->bot, cancelled);
        bot_sit(&v->bot, l->game, l->table, l->seat, &l->error);
    }
    bot_show(&v->bot, l->event);
    if (l->type == PARLOR_EVENT_OVER && cancelled && !atomic_load(cancelled))
        bot_rise(&v->bot, NULL);
}

static void deliver(job *j) {
    letter *l = (letter *)j;
    bot *b = &l->visitor->bot;
    l->is_delivered = true;
    if (l->event)
        pass_on(l, &j->cancelled);
    else
        l->status = bot_ask(b, &l->match, &l->now, l->table, &j->cancelled, &l->move, &l->error);
    if (l->status == PARLOR_EFAIL && l->match.setup.game->game->seats == 1)
        bot_dismiss(b, &j->cancelled); /* no `over` may follow, and it may be asked again */
}

static void on_delivered(job *j);

static void send_next(visitor *v) {
    letter *l = STAILQ_FIRST(&v->letters);
    if (!l || v->is_delivering || v->core->jobs.cancelling)
        return;
    STAILQ_REMOVE_HEAD(&v->letters, next);
    v->is_delivering = true;
    l->job = (job){.work = deliver, .done = on_delivered, .lane = LANE_THINKING, .urgent = true};
    job_start(&v->core->jobs, &l->job);
}

static letter *copy_of(const letter *l) {
    return memcpy(mem_alloc(1, sizeof *l), l, sizeof *l);
}

/* On the way out a job may never run, and the bot should still hear how its game ended. */
static void on_delivered(job *j) {
    letter *l = (letter *)j;
    visitor *v = l->visitor;
    v->is_delivering = false;
    if (l->event && !l->is_delivered) {
        letter *again = copy_of(l);
        STAILQ_INSERT_HEAD(&v->letters, again, next);
        return;
    }
    free(l->event);
    if (l == v->question) {
        v->question = NULL;
        set_error(&l->error, "%s has forfeited: %s", v->name, l->error.message);
        if (!atomic_load(&j->cancelled))
            v->answer(v->user, l->move, l->status < 0 ? l->error.message : NULL);
    }
    send_next(v);
}

static letter *post(visitor *v, const char *table_name) {
    letter *l = mem_alloc(1, sizeof *l);
    l->visitor = v;
    PRINT(l->table, "%s", table_name);
    STAILQ_INSERT_TAIL(&v->letters, l, next);
    return l;
}

/* A game that an undo has reopened is shown afresh, by the next question. */
void visitor_show(visitor *v, const parlor_event *event, int seat) {
    const parlor_table *t = event->table;
    bool is_known = v->is_in_game && str_equal(v->shown, t->id);
    bool opens = event->type == PARLOR_EVENT_START ||
                 (event->type == PARLOR_EVENT_STATE && !is_known && t->standing.turn >= 0);
    letter *l = post(v, t->name);
    l->event = str_format("%.*s", (int)event->length, event->line);
    l->type = event->type;
    l->game = t->game->game;
    l->seat = seat;
    l->is_news = opens;
    PRINT(v->shown, "%s", t->id);
    v->is_in_game = event->type != PARLOR_EVENT_OVER;
    send_next(v);
}

void visitor_ask(visitor *v, const match *m, step now, const char *table_name,
                 visitor_answer *answer, void *user) {
    visitor_withdraw(v);
    letter *l = post(v, table_name);
    match_set(&l->match, &m->setup, &m->progress, &m->state);
    l->now = now;
    v->question = l;
    v->answer = answer;
    v->user = user;
    send_next(v);
}

/* One that is under way runs on, or its answer would be taken for that of the next. */
void visitor_withdraw(visitor *v) {
    letter *l;
    STAILQ_FOREACH (l, &v->letters, next)
        if (l == v->question)
            break;
    if (l)
        STAILQ_REMOVE(&v->letters, l, letter, next);
    free(l);
    v->question = NULL;
}

static void repeat_errors(FILE *errors) {
    char bytes[LAST_WORDS + 1];
    off_t size = lseek(fileno(errors), 0, SEEK_END);
    ssize_t count = pread(fileno(errors), bytes, LAST_WORDS, MAX(size - LAST_WORDS, 0));
    bytes[MAX(count, 0)] = '\0';
    buffer text = {0};
    text_add_safely(&text, bytes, true);
    write_fully(STDERR_FILENO, buffer_text(&text), text.length);
    buffer_free(&text);
    fclose(errors);
}

void visitor_close(core *c) {
    visitor *v = c->visitor;
    if (!v)
        return;
    for (letter *l; (l = STAILQ_FIRST(&v->letters)); free(l)) {
        STAILQ_REMOVE_HEAD(&v->letters, next);
        if (l->event)
            pass_on(l, NULL);
        free(l->event);
    }
    bot_dismiss(&v->bot, NULL);
    if (v->errors)
        repeat_errors(v->errors);
    char *warning = str_format("%s" BOT_WAS_CUT_OFF, v->name);
    if (v->bot.was_cut_off)
        complain(warning);
    free(warning);
    free(v);
}
