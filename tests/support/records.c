#include "support/records.h"

#include <inttypes.h>
#include <utf8proc.h>

typedef struct new_tile {
    const char *slide; /* "" for an opening tile */
    int x, y, rank;
} new_tile;

typedef struct story {
    new_tile tiles[4096];
    int count, side;
    const json_t *last;
} story;

static int rank_at(const json_t *event, int side, int cell) {
    json_int_t value = json_integer_value(
        json_array_get(json_array_get(json_object_get(event, "board"), (size_t)(cell / side)),
                       (size_t)(cell % side)));
    return value ? __builtin_ctzll((uint64_t)value) : 0;
}

static const story *story_in(const char *log) {
    static story s;
    const json_t *events = events_of(log);
    s.last = json_array_get(events, 0);
    s.count = 0;
    s.side = (int)json_array_size(json_object_get(s.last, "board"));
    for (int cell = 0; cell < s.side * s.side; cell++)
        if (rank_at(s.last, s.side, cell))
            s.tiles[s.count++] =
                (new_tile){"", cell % s.side, cell / s.side, rank_at(s.last, s.side, cell)};
    for (size_t i = 1; i < json_array_size(events) && s.count < (int)COUNT_OF(s.tiles); i++) {
        s.last = json_array_get(events, i);
        const json_t *spawn = json_object_get(s.last, "spawn");
        const char *cell = json_text_at(spawn, "cell");
        if (spawn)
            s.tiles[s.count++] = (new_tile){json_text_at(s.last, "move"), cell[0] - 'a',
                                            cell[1] - '1', (int)json_number_at(spawn, "value") / 2};
    }
    return &s;
}

/* `order` has the initials of the four slides. */
static int place_of(const char *slide, const char *order) {
    return *slide ? (int)(strchr(order, *slide) - order) : 0;
}

static void add_character(buffer *out, int32_t character) {
    utf8proc_uint8_t bytes[4];
    buffer_append(out, (char *)bytes, (size_t)utf8proc_encode_char(character, bytes));
}

static void add_digit(buffer *out, int digit) {
    add_character(out, digit < 10    ? '0' + digit
                       : digit < 36  ? 'a' + digit - 10
                       : digit < 62  ? 'A' + digit - 36
                       : digit < 126 ? 0xC0 + digit - 62
                       : digit < 127 ? 0xA4
                                     : 0xBE);
}

const char *as_verse(const char *log, int resolution, int pause) {
    const story *s = story_in(log);
    buffer out = {0};
    buffer_print(&out, "%dx%d-1_", s->side, s->side);
    for (const new_tile *t = s->tiles; t < s->tiles + s->count; t++) {
        int bits = place_of(t->slide, "udlr") + 4 * (t->rank - 1) + 16 * t->x + 128 * t->y +
                   1024 * resolution + 8192 * pause;
        for (int shift = 14; shift >= 0; shift -= 7)
            add_digit(&out, bits >> shift & 127);
    }
    return own_text(&out);
}

const char *as_old_verse(const char *log) {
    static const wchar_t late[] = L"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";
    const story *s = story_in(log);
    buffer out = {0};
    buffer_add(&out, "replay_");
    for (const new_tile *t = s->tiles; t < s->tiles + s->count; t++) {
        int number = 32 * place_of(t->slide, "urdl") + 16 * (t->rank - 1) + 4 * t->x + t->y;
        add_character(&out, number < 95 ? ' ' + number : late[number - 95]);
    }
    return own_text(&out);
}

const char *as_android(const char *log) {
    const story *s = story_in(log);
    buffer out = {0};
    buffer_print(
        &out,
        "{\"start\":\"2021-02-12T19:00:00+03:00\",\"finalBoard\":{\"plyNumber\":%d,\"pieces\":[",
        2 * s->count - 2);
    for (int cell = 0; cell < s->side * s->side; cell++)
        buffer_print(&out, "%s%d", cell ? "," : "", rank_at(s->last, s->side, cell));
    buffer_print(&out,
                 "],\"score\":%" PRId64 "},\"type\":\"org.andstatus.game2048:GameRecord:2\"}\n",
                 json_number_at(s->last, "score") / 2);
    for (int i = 0, seconds = 0; i < s->count; i++) {
        const new_tile *t = &s->tiles[i];
        if (*t->slide)
            buffer_print(&out, "{\"seconds\":%d,\"moves\":[],\"player\":\"user\",\"ply\":\"%s\"}",
                         ++seconds, t->slide);
        buffer_print(&out,
                     "{\"seconds\":%d,\"moves\":[{\"move\":\"place\",\"first\":{\"piece\":%d,"
                     "\"square\":{\"x\":%d,\"y\":%d}}}]}%s",
                     seconds, t->rank, t->x, t->y, i % 500 == 499 ? "\n" : "");
    }
    return own_text(&out);
}
