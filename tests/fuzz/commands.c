/* What people type. The first byte chooses: command lines for local play, for a host or for
 * one with a club, a terminal's keys, or an address.
 *
 * Three clients give the commands; the third may only watch. A line that begins with "1>" or "2>"
 * is theirs, and "~" drops the connection and makes another. "+N" lets N seconds pass. "$t", "$k",
 * "$a", "$l", "$r" and "$i" stand for the latest table, token, key, link code, race and game id. */
#include "support/stage.h"

#include "frontends/tty/terminal/keys.h"
#include "host/lobby/restoring.h"
#include "host/tables/table.h"
#include "kit/base/lines.h"
#include "kit/io/address.h"
#include "protocol/follow.h"

#include <glob.h>
#include <unistd.h>

enum { CLIENTS = 3, WATCHER = 2, MOST_SECONDS = 30 * 86400, SETTLING_TURNS = 12 };

typedef enum setting { LOCAL, HOST, CLUB } setting;

static const struct {
    char letter;
    const char *event, *field;
} placeholders[] = {{'t', "seat", "table"},   {'k', "seat", "token"}, {'a', "account", "key"},
                    {'a', "recovery", "key"}, {'l', "link", "code"},  {'r', "race", "race"},
                    {'i', "start", "id"}};

typedef struct visitor {
    struct script *script;
    parlor_client *client;
    bool ready;
    size_t lines_heard;
    bool refused;
    follower follower;
} visitor;

typedef struct script {
    stage stage;
    visitor visitors[CLIENTS];
    char latest['z' - 'a' + 1][128]; /* by the placeholder's letter */
} script;

static void check_secrets(const json_t *parsed, const parlor_event *event) {
    REQUIRE_OF(event->line, !json_object_get(parsed, "token_hashes"));
    REQUIRE_OF(event->line, !event->shared || !json_object_get(parsed, "token"));
    REQUIRE_OF(event->line, !json_object_get(parsed, "accounts"));
    REQUIRE_OF(event->line, !event->shared || !json_object_get(parsed, "key"));
    if (event->table && event->table->hosted && event->table->standing.turn != PARLOR_NOBODY)
        REQUIRE_OF(event->line, event->table->practice || !json_object_get(parsed, "seed"));
}

static void hear(void *user, const parlor_event *event) {
    visitor *v = user;
    check_event(event);
    v->ready |= event->type == PARLOR_EVENT_READY;
    if (event->type == PARLOR_EVENT_MOVED)
        v->follower.match.setup.game = NULL;
    if (!event->line)
        return;
    v->lines_heard++;
    v->refused |= str_equal(event->name, "error");
    json_t *parsed = json_loadb(event->line, event->length, 0, NULL);
    parlor_error error;
    REQUIRE_OF(str_format("%s%s", event->line, error.message),
               follow_event(&v->follower, parsed, &error) >= 0);
    check_secrets(parsed, event);
    for (size_t i = 0; i < COUNT_OF(placeholders); i++) {
        const char *value = json_text_at(parsed, placeholders[i].field);
        if (*value && str_equal(event->name, placeholders[i].event))
            PRINT(v->script->latest[placeholders[i].letter - 'a'], "%s", value);
    }
    json_decref(parsed);
}

static void arrive(script *s, visitor *v) {
    parlor_error error;
    uint32_t flags = v == &s->visitors[WATCHER] ? 0 : PARLOR_CLIENT_PLAYS | PARLOR_CLIENT_PATIENT;
    *v = (visitor){.script = s, .follower = {.plugins = fuzz_plugins()}};
    v->client = client_admit(s->stage.core, "", flags, hear, v, &error);
    REQUIRE_OF(error.message, v->client);
}

static void depart(visitor *v) {
    client_disconnect(v->client);
    follower_free(&v->follower);
}

static void expand(const script *s, const char *text, size_t length, buffer *command) {
    for (size_t i = 0; i < length; i++) {
        bool named = text[i] == '$' && i + 1 < length && text[i + 1] >= 'a' && text[i + 1] <= 'z';
        if (named)
            buffer_add(command, s->latest[text[++i] - 'a']);
        else
            buffer_append(command, text + i, 1);
    }
}

/* NULL if the table may change by itself. */
static const table *still_table(const visitor *v) {
    const table *t = v->client->table;
    if (t && (t->shown.ticking >= 0 || t->match.setup.terms.daily))
        return NULL;
    return t && !t->thought && !t->shown.timeline && !t->shown.autoplaying ? t : NULL;
}

static void say(script *s, visitor *v, const buffer *command) {
    TURN_UNTIL(&s->stage, v->ready);
    const table *before = still_table(v);
    uint64_t seq = before ? before->shown.seq : 0;
    size_t lines_heard = v->lines_heard;
    v->ready = v->refused = false;
    REQUIRE(client_submit(v->client, buffer_text(command), command->length) == 0);
    TURN_UNTIL(&s->stage, v->ready);
    bool blank = strspn(buffer_text(command), " \t\r") == command->length;
    REQUIRE_OF(buffer_text(command), blank || v->lines_heard > lines_heard);
    if (before && v->refused)
        REQUIRE_OF(buffer_text(command), v->client->table == before);
    if (before && v->client->table == before && (v->refused || v == &s->visitors[WATCHER]))
        REQUIRE_OF(buffer_text(command), before->shown.seq == seq);
}

/* The club looks at its races every few milliseconds. */
static void let_time_pass(script *s, const char *seconds) {
    parlor_clock *clock = &s->stage.core->clock.offered;
    clock->advance(clock, 1000 * MIN(strtoull(seconds, NULL, 10), MOST_SECONDS));
    for (int i = 0; i < SETTLING_TURNS; i++) {
        usleep(1000);
        stage_turn(&s->stage, unix_milliseconds());
    }
}

static void take_line(script *s, const line *next) {
    bool addressed = next->length >= 2 && next->text[1] == '>';
    visitor *v = &s->visitors[addressed ? (unsigned char)next->text[0] % CLIENTS : 0];
    size_t skipped = addressed ? 2 : 0;
    buffer command = {0};
    expand(s, next->text + skipped, next->length - skipped, &command);
    if (str_equal(buffer_text(&command), "~")) {
        depart(v);
        arrive(s, v);
    } else if (*buffer_text(&command) == '+') {
        let_time_pass(s, buffer_text(&command) + 1);
    } else {
        say(s, v, &command);
    }
    buffer_free(&command);
}

/* Each input begins with no accounts and no games. */
static void open_club(stage *s) {
    glob_t found;
    if (glob("data/parlor/{*.db*,hosted/*}", GLOB_BRACE, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            unlink(found.gl_pathv[i]);
    globfree(&found);
    settings_set_flag(&s->settings, "no-scores", "off");
    s->core->keeps_scores = true;
    stage_start(s, "logger");
    stage_start(s, "scores");
    stage_start(s, "club");
    restoring_begin(s->core);
}

static void fuzz_script(const char *text, size_t length, setting where) {
    script s = {0};
    stage_open(&s.stage, where != LOCAL);
    if (where == CLUB)
        open_club(&s.stage);
    for (int i = 0; i < CLIENTS; i++)
        arrive(&s, &s.visitors[i]);
    if (where == LOCAL)
        stage_begin_game(&s.stage);
    lines reader = {.limit = PARLOR_MAX_COMMAND, .ended = true};
    lines_add(&reader, text, length);
    for (line next; lines_next(&reader, &next);)
        take_line(&s, &next);
    lines_free(&reader);
    for (int i = 0; i < CLIENTS; i++)
        depart(&s.visitors[i]);
    REQUIRE(stage_close(&s.stage) == 0);
}

static void fuzz_keys(const char *text, size_t length) {
    int *keys = mem_alloc(length, sizeof *keys);
    key_decoder decoder = {0};
    size_t count = keys_decode(&decoder, text, length, 1, keys);
    REQUIRE(count <= length && (count == length || memchr(text, '\033', length)));
    for (size_t i = 0; i < count; i++)
        REQUIRE(key_is_click(keys[i]) ? click_row(keys[i]) < CLICK_SPAN
                                      : keys[i] >= 0 && keys[i] <= PRESS_ESCAPE);
    REQUIRE(keys_decode(&decoder, "q", 1, 10000, keys) == 1 && keys[0] == 'q');
    free(keys);
}

static void fuzz_address(const char *text) {
    address parsed = {"host", "1"}, again = {0};
    parlor_error error = {""};
    if (address_parse(text, &parsed, &error) < 0) {
        REQUIRE(*error.message && str_equal(parsed.host, "host") && str_equal(parsed.port, "1"));
        return;
    }
    uint64_t port;
    REQUIRE(parse_number(parsed.port, &port) && port <= UINT16_MAX);
    if (strchr(parsed.host, ']') || !is_printable(text))
        return;
    char *written = str_format("[%s]:%s", parsed.host, parsed.port);
    REQUIRE(address_parse(written, &again, &error) == 0);
    REQUIRE_OF(written, str_equal(again.host, parsed.host) && str_equal(again.port, parsed.port));
    free(written);
}

void fuzz(const char *text, size_t length) {
    if (*text == 'k' && length > 1)
        fuzz_keys(text + 1, length - 1);
    else if (*text == 'a')
        fuzz_address(text + 1);
    else
        fuzz_script(text + 1, length - 1, *text == 'c' ? CLUB : *text & 1 ? HOST : LOCAL);
}
