#include "protocol/log_reader.h"

#include "kit/disk/logs.h"
#include "protocol/record.h"

#include <errno.h>
#include <parlor/service.h>
#include <string.h>
#include <unistd.h>

/* Holds UNDO_DEPTH moves of about 450 bytes. A game with longer lines gets a wider window. */
enum { FIRST_WINDOW = 448 << 10 };

/* Enough moves to learn how a game stands, and to show that their spawns are its seed's. */
enum { GLANCE_WINDOW = 32 << 10, GLANCE_DEPTH = 64 };

typedef struct cursor {
    const log_span *span;
    lines lines;
    off_t offset; /* of the next byte to be read */
    int failure;  /* an errno, or 0 */
} cursor;

static cursor cursor_at(const log_span *span, off_t offset) {
    return (cursor){span, {.limit = PARLOR_MAX_LINE, .count = span->lines_before}, offset, 0};
}

static bool read_line(cursor *c, line *next) {
    const log_span *span = c->span;
    while (!lines_next(&c->lines, next)) {
        if (c->lines.ended)
            return false;
        char bytes[32768];
        ssize_t count =
            span->to < 0 ? read(span->fd, bytes, sizeof bytes)
                         : pread(span->fd, bytes,
                                 (size_t)MIN((off_t)sizeof bytes, span->to - c->offset), c->offset);
        if (count < 0 && errno != EINTR) {
            c->failure = errno;
            return false;
        }
        lines_add(&c->lines, bytes, (size_t)MAX(count, 0));
        c->offset += MAX(count, 0);
        c->lines.ended = count == 0;
    }
    return true;
}

static int explain_failure(const cursor *c, parlor_error *error) {
    return FAIL(error, "%s: %s", log_title(c->span->path), strerror(c->failure));
}

static int follow_rest(follower *f, cursor *c, step_visitor *visit, void *user,
                       parlor_error *error) {
    const char *path = c->span->path;
    bool empty = true;
    for (line next; read_line(c, &next); empty = false) {
        int status = follow_line(f, next.text, next.length, error);
        if (status < 0)
            return log_explain(path, &next, status, error) && f->match.setup.game ? 1
                                                                                  : PARLOR_EFAIL;
        f->repeated = status == FOLLOWED_REPEAT;
        bool shown = status == FOLLOWED_STEP || (f->repeated && f->shows_repeats);
        if (shown && visit && (status = visit(user, f, next.number, error)))
            return MIN(status, 0);
    }
    if (c->failure)
        return explain_failure(c, error);
    return f->match.setup.game ? 0 : log_without_game(path, empty, error);
}

int follow_span(follower *f, const log_span *span, step_visitor *visit, void *user,
                parlor_error *error) {
    cursor c = cursor_at(span, span->from);
    int status = follow_rest(f, &c, visit, user, error);
    lines_free(&c.lines);
    return status;
}

int follow_file(follower *f, const char *path, step_visitor *visit, void *user,
                parlor_error *error) {
    log_span all = {.path = path, .fd = log_open(path, error), .to = -1};
    if (all.fd < 0)
        return all.fd;
    int status = follow_span(f, &all, visit, user, error);
    close(all.fd);
    return status;
}

/* Whether a line starts a game; and if so, its id, which is "" if the line does not hold. */
static bool starts_game(catalog *plugins, const line *l, char id[PARLOR_ID]) {
    json_t *event;
    parlor_error unused;
    if (!line_has(l, "\"start\"", 'r') || decode_line(l->text, l->length, &event, &unused) < 0)
        return false;
    follower f = {.plugins = plugins};
    bool starts = str_equal(json_text_at(event, "event"), "start");
    bool holds = starts && follow_event(&f, event, &unused) == FOLLOWED_STEP;
    print_into(id, PARLOR_ID, "%s", holds ? f.match.setup.id : "");
    follower_free(&f);
    json_decref(event);
    return starts;
}

/* If no game fits, the span stays the whole log, and following it says what is wrong. */
static int narrow(catalog *plugins, const char *id, bool alone, log_span *game,
                  parlor_error *error) {
    const log_span all = *game;
    cursor c = cursor_at(&all, 0);
    bool found = false;
    size_t games = 0;
    off_t before = 0;
    for (line next; read_line(&c, &next); before = c.offset - (off_t)c.lines.pending.length) {
        char seen[PARLOR_ID];
        if (!starts_game(plugins, &next, seen))
            continue;
        game->is_all = ++games == 1;
        if (found && id) {
            game->to = before;
            break;
        }
        found = !id || str_equal(id, seen);
        if (found && games > 1) {
            game->from = before;
            game->lines_before = next.number - 1;
        }
        if (found && alone && games == 1)
            break;
    }
    lines_free(&c.lines);
    return c.failure ? explain_failure(&c, error) : 0;
}

int log_open_game(catalog *plugins, const char *path, const char *id, bool alone, log_span *game,
                  parlor_error *error) {
    *game = (log_span){.path = path, .fd = log_open(path, error), .is_all = true};
    if (game->fd < 0)
        return PARLOR_EFAIL;
    game->to = lseek(game->fd, 0, SEEK_END);
    lseek(game->fd, 0, SEEK_SET);
    int status = game->to < 0 ? 0 : narrow(plugins, id, alone, game, error);
    if (status < 0)
        close(game->fd);
    return status;
}

int log_copy_span(const log_span *span, buffer *text, parlor_error *error) {
    cursor c = cursor_at(span, span->from);
    for (line next; read_line(&c, &next);) {
        json_t *whole = next.unfinished ? json_parse(next.text, next.length, 0, NULL) : NULL;
        if (!next.unfinished || whole)
            buffer_print(text, "%.*s\n", (int)next.length, next.text);
        json_decref(whole);
    }
    lines_free(&c.lines);
    return c.failure ? explain_failure(&c, error) : 0;
}

/* Passes steps on, and notes whether undo can reach as far back as it has to. */
typedef struct skipping {
    step_visitor *visit;
    void *user;
    size_t depth;
    bool deep_enough;
} skipping;

static int visit_after_skip(void *user, const follower *f, uint64_t number, parlor_error *error) {
    skipping *s = user;
    if (f->step.type == PARLOR_EVENT_START || !f->whole)
        return PARLOR_EFAIL;
    s->deep_enough |= f->match.history_count >= s->depth;
    return s->visit(s->user, f, number, error);
}

static bool follow_start(follower *f, const log_span *game) {
    cursor c = cursor_at(game, game->from);
    line first;
    parlor_error unused;
    f->match.setup.game = NULL;
    f->repeated = false;
    bool started = read_line(&c, &first) &&
                   follow_line(f, first.text, first.length, &unused) == FOLLOWED_STEP && f->whole;
    lines_free(&c.lines);
    return started;
}

/* Returns a negative code if the window is too small, or if anything in it is amiss. */
static int follow_window(follower *f, const log_span *game, off_t window, skipping *s,
                         parlor_error *error) {
    cursor c = cursor_at(game, game->to - window);
    c.lines.skipping = true; /* the window begins in the middle of a line */
    bool skipped = false;
    if (follow_start(f, game) && s->visit(s->user, f, 0, error) == 0)
        for (line next; !skipped && read_line(&c, &next);)
            skipped = follow_from_move(f, next.text, next.length);
    int status = PARLOR_EFAIL;
    if (skipped && s->visit(s->user, f, 0, error) == 0)
        status = follow_rest(f, &c, visit_after_skip, s, error);
    lines_free(&c.lines);
    return s->deep_enough ? status : PARLOR_EFAIL;
}

static int follow_end(follower *f, const log_span *game, off_t first_window, size_t depth,
                      step_visitor *visit, void *user, parlor_error *error) {
    for (off_t window = first_window; window < game->to - game->from; window *= 3) {
        int status = follow_window(f, game, window, &(skipping){visit, user, depth, false}, error);
        if (status > 0)
            set_error(error, "%s: warning: the last line is torn; everything before it is used",
                      game->path);
        if (status >= 0)
            return status;
    }
    f->match.setup.game = NULL;
    return follow_span(f, game, visit, user, error);
}

int follow_end_of_game(follower *f, const log_span *game, step_visitor *visit, void *user,
                       parlor_error *error) {
    return follow_end(f, game, FIRST_WINDOW, UNDO_DEPTH, visit, user, error);
}

int follow_tail(follower *f, const log_span *game, off_t length, step_visitor *visit, void *user,
                parlor_error *error) {
    enum { FEWEST_MOVES = 16 };
    return follow_window(f, game, length + 1, &(skipping){visit, user, FEWEST_MOVES, false}, error);
}

typedef struct indexing {
    parlor_record record; /* has no id until a game with one has begun */
    bool glance;
    bool shared; /* the log has more than one game */
    const atomic_bool *cancelled;
    parlor_record_taker *take;
    void *user;
} indexing;

static void hand_on(indexing *x) {
    parlor_record *r = &x->record;
    if (x->glance)
        r->best = r->outcomes[0] = r->outcomes[1] = PARLOR_UNCOUNTED;
    r->shares_log = x->shared;
    if (*r->id)
        x->take(x->user, r);
}

static int index_step(void *user, const follower *f, uint64_t number, parlor_error *error) {
    indexing *x = user;
    bool anew = !f->repeated &&
                (f->step.type == PARLOR_EVENT_START || !str_equal(x->record.id, f->match.setup.id));
    x->shared |= anew && !x->glance && *x->record.id;
    if (anew && !x->glance)
        hand_on(x);
    if (anew)
        record_begin(&x->record, &f->match, &f->step, f->table);
    if (!f->whole)
        record_distrust(&x->record);
    record_step(&x->record, &f->match, &f->step);
    return atomic_load(x->cancelled) ? PARLOR_ECANCELED : 0;
}

int log_read_records(catalog *plugins, const char *path, bool glance, const atomic_bool *cancelled,
                     parlor_record_taker *take, void *user, parlor_error *error) {
    indexing x = {.glance = glance, .cancelled = cancelled, .take = take, .user = user};
    follower f = {.plugins = plugins, .shows_repeats = true};
    log_span last;
    int status = glance ? log_open_game(plugins, path, NULL, false, &last, error)
                        : follow_file(&f, path, index_step, &x, error);
    if (glance && status == 0) {
        x.shared = !last.is_all;
        status = follow_end(&f, &last, GLANCE_WINDOW, GLANCE_DEPTH, index_step, &x, error);
        close(last.fd);
    }
    follower_free(&f);
    if (status == PARLOR_ECANCELED)
        return status;
    x.record.continuable &= status >= 0;
    hand_on(&x);
    return MIN(status, 0);
}
