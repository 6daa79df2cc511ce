/* Lines of events: followed with and without parsing, indexed, put on a tape and reviewed; then
 * replayed by a core, or sent to it by a host on loopback. The parity of the input's length chooses
 * which. */
#include "support/stage.h"

#include "host/host.h"
#include "host/kinds/mirrored.h"
#include "host/kinds/replayed.h"
#include "host/loop/services.h"
#include "host/tables/playback.h"
#include "kit/base/lines.h"
#include "kit/io/address.h"
#include "match/id.h"
#include "match/review_text.h"
#include "protocol/log_reader.h"
#include "protocol/record.h"

#include <errno.h>
#include <unistd.h>

#define LOG "game.jsonl"

enum { MOST_REVIEWED = 12 };

typedef struct reading {
    tape tape;
    match *positions; /* after each step, as the follower had them */
    size_t capacity;
    follower echo; /* follows each step as we would write it */
} reading;

static int visit(void *user, const follower *f, uint64_t number, parlor_error *error) {
    reading *r = user;
    r->positions = mem_grow(r->positions, &r->capacity, r->tape.length, sizeof(match));
    match_set(&r->positions[r->tape.length], &f->match.setup, &f->match.progress, &f->match.state);
    tape_append(&r->tape, &f->step, &f->match, f->view.milestone);

    buffer written = {0};
    encode_step(&written, &f->match, &f->view, &f->step, f->table, WITH_SEED);
    REQUIRE_OF(str_format("%s%s", buffer_text(&written), error->message),
               follow_line(&r->echo, buffer_text(&written), written.length, error) >= 0);
    REQUIRE_OF(buffer_text(&written), match_same_position(&r->echo.match, &f->match));
    buffer_free(&written);
    return 0;
}

static void check_tape(const reading *r) {
    match sought = {0}, played = {0};
    for (size_t i = 0; i < r->tape.length; i++) {
        tape_restore(&r->tape, i, &sought);
        tape_advance(&r->tape, i, &played, NULL);
        REQUIRE(match_same_position(&sought, &r->positions[i]));
        REQUIRE(match_same_position(&played, &r->positions[i]));
    }
    match_free(&sought);
    match_free(&played);
}

static void check_verdict(const review *r, size_t moves) {
    buffer written = {0}, text = {0};
    review_add_reply(&written, &text, r);
    json_t *verdict =
        json_loadb(buffer_text(&written), written.length, JSON_DECODE_INT_AS_REAL, NULL);
    REQUIRE_OF(buffer_text(&written), verdict);
    REQUIRE(json_array_size(json_object_get(verdict, "moves")) == moves);
    const json_t *accuracy = json_object_get(verdict, "accuracy");
    REQUIRE(accuracy && json_number_value(accuracy) >= 0 && json_number_value(accuracy) <= 100);
    review_add_text(&text, r, 60, true);
    REQUIRE_OF(buffer_text(&text), is_printable(buffer_text(&text)));
    buffer_free(&written);
    buffer_free(&text);
    json_decref(verdict);
}

/* Of the last game's last moves, where searches are shortest. */
static void check_review(core *c, const reading *r) {
    const match *end = &r->positions[r->tape.length - 1];
    parlor_error error;
    atomic_bool cancelled = false;
    review judge = {.coach = core_coach(c, &end->setup, &error), 10, &cancelled};
    REQUIRE_OF(error.message, judge.coach);
    size_t first = r->tape.length - 1;
    while (first && r->tape.length - first < MOST_REVIEWED &&
           r->positions[first - 1].setup.game == end->setup.game)
        first--;
    size_t moves = 0;
    for (size_t i = first + 1; i < r->tape.length; i++) {
        const step *s = &r->tape.entries[i].step;
        REQUIRE_OF(error.message, review_step(&judge, &r->positions[i - 1], s, i, &error) == 0);
        moves += s->type == PARLOR_EVENT_MOVE;
    }
    review_finish(&judge, end);
    review_explain(&judge);
    check_verdict(&judge, moves);
    review_free(&judge);
}

/* The follower's own way with a line that it cannot predict. */
static int follow_parsed(follower *f, const line *l, parlor_error *error) {
    json_t *event;
    int status = decode_line(l->text, l->length, &event, error);
    if (status < 0)
        return status;
    status = follow_event(f, event, error);
    json_decref(event);
    return status;
}

static bool followers_agree(const follower *a, const follower *b) {
    if (!a->match.setup.game || !b->match.setup.game)
        return a->match.setup.game == b->match.setup.game;
    buffer first = {0}, second = {0};
    encode_step(&first, &a->match, &a->view, &a->step, a->table, WITH_SEED);
    encode_step(&second, &b->match, &b->view, &b->step, b->table, WITH_SEED);
    bool agree = str_equal(buffer_text(&first), buffer_text(&second)) &&
                 match_same_position(&a->match, &b->match) &&
                 a->match.progress.ply == b->match.progress.ply &&
                 a->match.history_count == b->match.history_count &&
                 a->step.practice == b->step.practice;
    buffer_free(&first);
    buffer_free(&second);
    return agree;
}

/* It goes on past lines that are refused, as a watcher of another host does. */
static void check_quick_path(const char *text, size_t length) {
    follower quick = {.plugins = fuzz_plugins()}, parsed = quick;
    lines all = {.limit = PARLOR_MAX_LINE};
    lines_add(&all, text, length);
    all.ended = true;
    for (line next; lines_next(&all, &next);) {
        parlor_error error = {""};
        int status = follow_line(&quick, next.text, next.length, &error);
        REQUIRE_OF(error.message, status == follow_parsed(&parsed, &next, &error));
        REQUIRE_OF(error.message, followers_agree(&quick, &parsed));
    }
    lines_free(&all);
    follower_free(&quick);
    follower_free(&parsed);
}

/* Only a number that is too large may make json_parse differ from Jansson. */
static void check_numbers(const char *text, size_t length) {
    const char *end = memchr(text, '\n', length);
    length = end ? (size_t)(end - text) : length;
    json_error_t strict_cause;
    json_t *strict = json_loadb(text, length, 0, &strict_cause);
    json_t *lenient = json_parse(text, length, 0, NULL);
    if (strict)
        REQUIRE(json_equal(strict, lenient));
    else if (json_error_code(&strict_cause) != json_error_numeric_overflow)
        REQUIRE(!lenient);
    json_decref(strict);
    json_decref(lenient);
}

static bool take_record(void *last, const parlor_record *r) {
    buffer text = {0};
    record_add_line(&text, fuzz_plugins(), r);
    REQUIRE_OF(buffer_text(&text), is_printable(buffer_text(&text)));
    json_t *entry = record_as_json(r);
    REQUIRE_OF(buffer_text(&text), entry && id_is_sound(r->id));
    REQUIRE(r->own_seat >= 0 && r->own_seat < r->seats && r->winner < r->seats);
    REQUIRE(!r->continuable || (r->firsthand && !*r->result));
    json_decref(entry);
    buffer_free(&text);
    *(parlor_record *)last = *r;
    return true;
}

/* `end` is where a log that holds has led, or NULL. A glance sees only the last game, so damage
 * before that may escape it. */
static void check_records(const follower *end) {
    for (int glance = 0; glance < 2; glance++) {
        parlor_record last = {0};
        parlor_error error = {""};
        atomic_bool cancelled = false;
        int status =
            log_read_records(fuzz_plugins(), LOG, glance, &cancelled, take_record, &last, &error);
        REQUIRE_OF(error.message, end ? status == 0 : glance || status == PARLOR_EFAIL);
        if (!end || !*end->match.setup.id)
            continue;
        REQUIRE(str_equal(last.id, end->match.setup.id) && last.seq == end->step.seq);
        REQUIRE(last.moves == end->match.progress.ply);
        REQUIRE(last.score == match_standing(&end->match).score);
        REQUIRE(str_equal(last.result, end->match.progress.ending ? result_name(&end->match) : ""));
    }
}

/* Returns whether the log holds. */
static bool check_reading(core *c) {
    follower f = {.plugins = fuzz_plugins()};
    reading r = {.echo = f};
    parlor_error error;
    int status = follow_file(&f, LOG, visit, &r, &error);
    REQUIRE_OF(error.message, status == 0 || strstr(error.message, LOG));
    check_tape(&r);
    check_records(status >= 0 ? &f : NULL);
    if (status >= 0)
        check_review(c, &r);
    for (size_t i = 0; i < r.tape.length; i++)
        match_free(&r.positions[i]);
    free(r.positions);
    tape_free(&r.tape);
    follower_free(&r.echo);
    follower_free(&f);
    return status >= 0;
}

static void hear(void *user, const parlor_event *event) {
    check_event(event);
}

static parlor_client *watch(stage *s, const char *source, const char *argument) {
    parlor_error error;
    s->core->main->kind = fuzz_plugin(source)->service->relay ? &mirrored_kind : &replayed_kind;
    playback_open(s->core->main, 0);
    REQUIRE_OF(error.message,
               source_start(fuzz_plugin(source), s->core->main, argument, -1, &error) == 0);
    parlor_client *client = client_connect(s->core, PARLOR_CLIENT_PLAYS, hear, NULL);
    host_greet_clients(s->core);
    return client;
}

static void replay(stage *s, bool holds) {
    s->core->lingers = false;
    parlor_client *client = watch(s, "replay", LOG);
    TURN_UNTIL(s, s->core->phase > RUNNING);
    client_disconnect(client);
    REQUIRE(stage_close(s) == !holds);
}

static bool has_hung_up(int fd) {
    char ignored[4096];
    ssize_t count = recv(fd, ignored, sizeof ignored, MSG_DONTWAIT);
    return count == 0 || (count < 0 && errno != EAGAIN);
}

static void mirror(stage *s, const char *text, size_t length) {
    parlor_error error;
    int listening = address_listen("127.0.0.1:0", "", &error);
    REQUIRE_OF(error.message, listening >= 0);
    char where[ADDRESS_TEXT];
    address_of_socket(listening, where);
    parlor_client *client = watch(s, "remote", where);
    int link = -1;
    TURN_UNTIL(s, (link = accept(listening, NULL, NULL)) >= 0);
    REQUIRE(send(link, text, length, MSG_DONTWAIT) > 0);
    shutdown(link, SHUT_WR);
    TURN_UNTIL(s, s->core->phase > RUNNING || has_hung_up(link));
    client_disconnect(client);
    REQUIRE(stage_close(s) <= 1);
    close_abruptly(link);
    close(listening);
}

void fuzz(const char *text, size_t length) {
    stage s;
    stage_open(&s, false);
    fuzz_write(LOG, text, length);
    check_numbers(text, length);
    check_quick_path(text, length);
    bool holds = check_reading(s.core);
    if (length % 2)
        mirror(&s, text, length);
    else
        replay(&s, holds);
}
