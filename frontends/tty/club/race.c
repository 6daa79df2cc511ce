/* One race: its waiting room, the countdown, the whole field for a watcher, and the result. */
#include "club/pages.h"

#include "draw/racers.h"
#include "terminal/keys.h"

#include "kit/present/own_side.h"

#include <inttypes.h>

typedef enum stage { WAITING, COUNTING, RUNNING, ENDED } stage;

static stage stage_of(const club *c) {
    const json_t *standings = c->replies.said[SAID_STANDINGS];
    const char *state = json_text_at(c->replies.said[SAID_RACE], "state");
    if (standings && !club_is_chase(standings))
        return json_flag_at(standings, "final") ? ENDED : RUNNING;
    return str_equal(state, "open") ? WAITING : COUNTING;
}

static void add_entrants(const club *c, sheet *s, const json_t *race) {
    const json_t *entrants = json_object_get(race, "racers");
    buffer text = {0};
    buffer_print(&text, "Racers: %zu", json_array_size(entrants));
    sheet_add_heading(s, buffer_text(&text));
    for (size_t i = 0; i < json_array_size(entrants); i++) {
        const json_t *racer = json_array_get(entrants, i);
        bool own = club_is_own_racer(&c->replies, racer);
        bool opened = json_equal(json_object_get(racer, "racer"), json_object_get(race, "opener"));
        buffer_clear(&text);
        club_add_entry_name(&text, racer, own);
        sheet_add(s, buffer_text(&text), opened ? "starts the race" : "");
    }
    buffer_free(&text);
}

static void build_room(club *c, sheet *s, const json_t *race) {
    const char *code = json_text_at(race, "race"), *note = c->facts.table->note;
    if (*note)
        buffer_print(&s->intro, "\n%s", note);
    else
        buffer_print(&s->intro, "\nTo enter this race: parlor join HOST %.16s", code);
    if (json_equal(c->replies.you, json_object_get(race, "opener")))
        sheet_add_command(s, "Go", "", "go")->verb = "start the race";
    else if (!c->replies.you)
        sheet_add_command(s, "Enter this race", "", "join %s", code);
    else
        buffer_add(&s->intro, "\nWaiting for the start.");
    deed *copy = sheet_add(s, "Copy the code", code);
    copy->copied = code;
    copy->verb = "copy";
    add_entrants(c, s, race);
}

static void add_outcome(const club *c, const json_t *field, buffer *out) {
    const json_t *first = json_array_get(field, 0);
    bool shared = json_number_at(json_array_get(field, 1), "place") == 1;
    if (json_flag_at(first, "void"))
        return;
    if (shared)
        buffer_add(out, "\nFirst place is shared.");
    else if (club_is_own_racer(&c->replies, first))
        buffer_add(out, json_flag_at(first, "bot") ? "\nYour bot wins!" : "\nYou win!");
    else
        buffer_print(out, "\n%.128s wins.", json_text_at(first, "name"));
    for (size_t i = !shared; i < json_array_size(field); i++) {
        const json_t *racer = json_array_get(field, i);
        if (!club_is_own_racer(&c->replies, racer))
            continue;
        buffer_add(out, json_flag_at(racer, "bot") ? " Your bot is " : " You are ");
        place_add(out, json_number_at(racer, "place"));
        buffer_print(out, " of %zu.", json_array_size(field));
    }
}

static void build_result(club *c, sheet *s, const json_t *race) {
    const json_t *field = json_object_get(c->replies.said[SAID_STANDINGS], "racers");
    const char *next = json_text_at(race, "next");
    add_outcome(c, field, &s->intro);
    if (c->replies.you && c->seat >= 0)
        sheet_add_command(s, "Rematch", *next ? "others are waiting" : "", "rematch");
    else if (*next)
        sheet_add_command(s, "Go to the rematch", "", "watch %s", next);
    if (c->facts.table->game) {
        deed *d = sheet_add(s, "Look at the board", "");
        d->page = CLUB_BOARD;
        d->verb = "choose";
    }
    sheet_add_heading(s, "Result");
    for (size_t i = 0; i < json_array_size(field); i++)
        leaders_page_add_score(s, json_array_get(field, i),
                               club_is_own_racer(&c->replies, json_array_get(field, i)));
}

static void build(club *c, sheet *s) {
    const json_t *race = c->replies.said[SAID_RACE];
    stage now = stage_of(c);
    buffer_print(&s->title, "Race %.16s", json_text_at(race, "race"));
    s->keys = now == RUNNING ? "left right page   esc leave" : "esc leave";
    if (now == RUNNING) {
        buffer_add(&s->title, "   ");
        buffer summary = {0};
        racers_add_summary(&(racers){&c->replies, NULL, &c->ticker}, &summary);
        buffer_add(&s->title, buffer_text(&summary));
        buffer_free(&summary);
        return;
    }
    races_page_describe(c, race, &s->intro);
    if (now == WAITING)
        build_room(c, s, race);
    else if (now == ENDED)
        build_result(c, s, race);
}

static void draw_countdown(club *c, area where, const palette *p) {
    enum { HEIGHT = 5, WIDTH = 3, PIXEL = 3 };
    static const char *const figures[] = {" # ##  #  # ###", "###  #####  ###", "###  ####  ####"};
    int64_t left = ticker_left(&c->ticker, json_number_at(c->replies.said[SAID_RACE], "starts_in"),
                               c->replies.heard[SAID_RACE]);
    int64_t seconds = left ? (left - 1) / 1000 + 1 : 0;
    char text[48] = "Go!";
    if (left) {
        ticker_wake_in(&c->ticker, (left - 1) % 1000 + 1);
        PRINT(text, "Starting in %" PRId64, seconds);
    }
    bool large = where.height >= HEIGHT + 2;
    int top = where.top + (where.height - (large ? HEIGHT + 2 : 1)) / 2;
    for (int i = 0; large && left && seconds <= (int)COUNT_OF(figures) && i < HEIGHT * WIDTH; i++)
        if (figures[seconds - 1][i] == '#')
            canvas_fill(
                (area){top + i / WIDTH, (COLS - WIDTH * PIXEL) / 2 + i % WIDTH * PIXEL, 1, PIXEL},
                p->counter, " ");
    canvas_text((area){top + (large ? HEIGHT + 1 : 0), where.left, 1, where.width}, ALIGN_CENTRE,
                p->strong, text);
}

static void draw_field(club *c, area where, const palette *p) {
    char text[48];
    where.height -= where.height > 1;
    int pages = racers_draw_field(&(racers){&c->replies, p, &c->ticker}, where, &c->field_page);
    PRINT(text, "Page %d of %d", c->field_page + 1, pages);
    if (pages > 1)
        canvas_text(area_row(where, where.height), ALIGN_CENTRE, p->plain, text);
}

static int draw(club *c, area where, const palette *p) {
    if (stage_of(c) == COUNTING)
        draw_countdown(c, where, p);
    else if (stage_of(c) == RUNNING)
        draw_field(c, where, p);
    return 0;
}

static bool press(club *c, int key) {
    stage now = stage_of(c);
    if (c->has_left_race)
        return false;
    if (now == RUNNING && c->facts.table->game && (key == PRESS_ESCAPE || key == 'c'))
        c->open = false;
    else if (key == PRESS_ESCAPE || key == 'b')
        buffer_add(&c->command, "leave");
    else if (key == 'n' && now == ENDED && c->replies.you)
        buffer_add(&c->command, "rematch");
    else if (now == RUNNING)
        c->field_page += scroll_distance(key, 1) + arrow_columns(key_as_arrow(key));
    else
        return false;
    return true;
}

const club_page race_page = {.build = build, .press = press, .draw = draw};
