/* Reads the replays of 2048verse. Both of its formats are a prefix and then a record for each new
 * tile, with the slide before it; the first two records have only their tile.
 * docs/importing.md has the layouts. */
#include "kit/rules/opening_tiles.h"

#include <parlor/service.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

static const char OLD_PREFIX[] = "replay_";

/* The old format has no times. */
enum { USUAL_PAUSE_MS = 250, LONGEST_MODE = 32 };

typedef struct record {
    const char *slide;
    int column, row, rank;
    int64_t pause;
} record;

typedef struct reader {
    const char *at, *end;
    int (*next)(struct reader *r, record *found, parlor_error *error);
    long columns, rows;
} reader;

/* Returns the next character, or PARLOR_EFAIL. */
static int32_t take_character(reader *r, parlor_error *error) {
    utf8proc_int32_t character;
    if (r->at == r->end)
        return FAIL(error, "the file ends in the middle of a record");
    utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)r->at, r->end - r->at, &character);
    if (length <= 0)
        return FAIL(error, "the text is neither UTF-8 nor UTF-16");
    r->at += length;
    return character;
}

static int refuse_character(int32_t character, parlor_error *error) {
    return character < 0 ? PARLOR_EFAIL
                         : FAIL(error, "the character U+%04X has no place in this format",
                                (unsigned)character);
}

static int next_old(reader *r, record *found, parlor_error *error) {
    static const wchar_t past_ascii[] = L"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";
    static const char *const slides[] = {"up", "right", "down", "left"};
    int32_t character = take_character(r, error);
    const wchar_t *late = character > '~' ? wcschr(past_ascii, (wchar_t)character) : NULL;
    if (character < ' ' || (character > '~' && !late))
        return refuse_character(character, error);
    int number = (late ? '~' + 1 + (int)(late - past_ascii) : character) - ' ';
    *found = (record){slides[number >> 5], number >> 2 & 3, number & 3, 1 + (number >> 4 & 1),
                      USUAL_PAUSE_MS};
    return 0;
}

/* Returns a digit from 0 to 127, or PARLOR_EFAIL. */
static int take_digit(reader *r, parlor_error *error) {
    static const struct {
        int32_t first, last;
    } runs[] = {{'0', '9'}, {'a', 'z'}, {'A', 'Z'}, {0xC0, 0xFF}, {0xA4, 0xA4}, {0xBE, 0xBE}};
    int32_t character = take_character(r, error);
    for (int i = 0, before = 0; i < (int)COUNT_OF(runs); i++) {
        if (character >= runs[i].first && character <= runs[i].last)
            return before + character - runs[i].first;
        before += runs[i].last - runs[i].first + 1;
    }
    return refuse_character(character, error);
}

static int64_t pause_of(int resolution, int count) {
    static const int64_t steps[] = {1, 3, 12, 48, 192, 768, 3072, 12288};
    static const int64_t tops[] = {255, 1021, 4084, 16336, 65344, 265966, 1050094};
    if (resolution == 7 && count == 255)
        return USUAL_PAUSE_MS;
    return steps[resolution] * count +
           (resolution ? tops[resolution - 1] + steps[resolution - 1] : 0);
}

static int next_new(reader *r, record *found, parlor_error *error) {
    static const char *const slides[] = {"up", "down", "left", "right"};
    int bits = 0;
    for (int i = 0; i < 3; i++) {
        int digit = take_digit(r, error);
        if (digit < 0)
            return digit;
        bits = bits << 7 | digit;
    }
    *found = (record){slides[bits & 3], bits >> 4 & 7, bits >> 7 & 7, 1 + (bits >> 2 & 3),
                      pause_of(bits >> 10 & 7, bits >> 13)};
    return 0;
}

/* Steps over a number of one or two digits and the character that must follow it. */
static bool take_number(reader *r, char follower, long *number) {
    size_t digits = strspn(r->at, "0123456789");
    if (digits < 1 || digits > 2 || r->at[digits] != follower)
        return false;
    *number = strtol(r->at, NULL, 10);
    r->at += digits + 1;
    return true;
}

/* A space is a record of the old format, so only line ends are cut off its end. */
static bool open_reader(reader *r, const char *text, size_t length) {
    *r = (reader){text + strspn(text, " \t\r\n"), text + length, next_old, 4, 4};
    while (r->end > r->at && (r->end[-1] == '\n' || r->end[-1] == '\r'))
        r->end--;
    if (strncmp(r->at, OLD_PREFIX, strlen(OLD_PREFIX)) == 0) {
        r->at += strlen(OLD_PREFIX);
        return true;
    }
    r->next = next_new;
    if (!take_number(r, 'x', &r->columns) || !take_number(r, '-', &r->rows))
        return false;
    size_t mode = strcspn(r->at, "_\n");
    if (r->at[mode] != '_' || mode > LONGEST_MODE)
        return false;
    r->at += mode + 1;
    while (r->end > r->at && strchr(" \t\r\n", r->end[-1]) && r->end[-1])
        r->end--;
    return true;
}

static bool recognises(const char *text, size_t length) {
    reader unused;
    return open_reader(&unused, text, length);
}

static int take_record(reader *r, record *found, parlor_spawn *spawn, parlor_error *error) {
    return r->next(r, found, error) < 0
               ? PARLOR_EFAIL
               : tiles_spawn((int)r->rows, found->column, found->row, found->rank, spawn, error);
}

static int read_game(const char *text, size_t length, parlor_transcript *t, parlor_error *error) {
    reader r;
    record found;
    parlor_spawn spawn;
    if (!open_reader(&r, text, length))
        return INVALID(error, "its prefix is missing");
    int status = tiles_check_shape(r.columns, r.rows, error);
    opening_tiles opening = {.side = (int)r.rows};
    for (int i = 0; i < 2 && status == 0; i++)
        if (take_record(&r, &found, &spawn, error) < 0 || tiles_put(&opening, spawn, error) < 0)
            return INVALID(error, "before move 1: %s", error->message);
    if (status == 0)
        status = tiles_begin(&opening, t, 0, error);
    while (status == 0 && r.at < r.end)
        if ((status = take_record(&r, &found, &spawn, error)) == 0)
            status = t->move(t, found.slide, spawn, found.pause, error);
    return status;
}

static void *extension(void *instance, const char *name) {
    static const parlor_importer importer = {"2048verse replay", recognises, read_game};
    return str_equal(name, PARLOR_IMPORTER) ? (void *)&importer : NULL;
}

static const parlor_service service = {.flags = PARLOR_SERVICE_IMPORTS, .extension = extension};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "2048verse", .version = PARLOR_VERSION,
              .summary = "reads the replays of 2048verse", .service = &service);
