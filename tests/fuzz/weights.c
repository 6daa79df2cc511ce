/* Weight files. A real one is large, so an input is a recipe: a byte of flags, the header, and
 * bytes that are repeated to make the weights. */
#include "support/fuzz.h"

#include "match/chance.h"
#include "points/network.h"
#include "survival/network.h"
#include "weights.h"

#include <math.h>
#include <zlib.h>

#define WEIGHTS "data/parlor/weights/2048-quick.weights"

enum {
    WRONG_CHECKSUM = 1,
    TOO_LONG = 2,
    TOO_SHORT = 4,
    VERBATIM = 8,
    FOR_STRONG = 16,
    MAPPED = 32
};

/* As docs/2048-players.md has them. */
enum { VERSION_AT = 8, CHECKSUM_AT = 12, SHAPE_AT = 16, UNIT_AT = 20, HEADER = 40 };

static uint32_t word_at(const buffer *file, size_t offset) {
    uint32_t word;
    memcpy(&word, buffer_text(file) + offset, sizeof word);
    return word;
}

static void cook(buffer *file, char flags, const char *recipe, size_t length) {
    buffer_append(file, recipe, length);
    if ((flags & VERBATIM) || length <= HEADER)
        return;
    size_t body = word_at(file, VERSION_AT) == 1
                      ? points_weight_count(SMALL) * sizeof(int16_t)
                      : sizeof(learning) + places_in(design_of(SMALL)) * sizeof(int16_t);
    size_t wanted = HEADER + body + (flags & TOO_LONG ? 1 : 0) - (flags & TOO_SHORT ? 2 : 0);
    char *whole = mem_alloc(MAX(wanted, length), 1);
    memcpy(whole, recipe, length);
    for (size_t filled = length; filled < wanted; filled += filled - HEADER)
        memcpy(whole + filled, whole + HEADER, MIN(filled - HEADER, wanted - filled));
    uint32_t checksum = (uint32_t)crc32_z(0, (Bytef *)whole + SHAPE_AT, wanted - SHAPE_AT);
    checksum ^= flags & WRONG_CHECKSUM;
    memcpy(whole + CHECKSUM_AT, &checksum, sizeof checksum);
    buffer_clear(file);
    buffer_append(file, whole, wanted);
    free(whole);
}

static bool is_sound(const buffer *file, char flags) {
    if (flags & (WRONG_CHECKSUM | TOO_LONG | TOO_SHORT | VERBATIM | FOR_STRONG) ||
        file->length <= HEADER)
        return false;
    uint32_t version = word_at(file, VERSION_AT);
    float unit;
    memcpy(&unit, buffer_text(file) + UNIT_AT, sizeof unit);
    return memcmp(buffer_text(file), "PARLORNT", 8) == 0 && version >= 1 && version <= 2 &&
           word_at(file, SHAPE_AT) == SMALL && isnormal(unit) && unit > 0 && unit <= 64;
}

static const char *no_option(const void *user, const char *name) {
    return NULL;
}

/* However absurd the weights, the player ranks every legal move with numbers that JSON can hold. */
static void check_playing(uint64_t seed) {
    computers players = fuzz_computers();
    match m = {0};
    parlor_error error;
    REQUIRE(setup_choose(&m.setup, fuzz_plugin("2048"), no_option, NULL, &m.state, &error) == 0);
    chance_settle(match_game(&m), &m.state, seed, 0);
    computer *quick = computers_find(&players, "quick", m.setup.game, &error);
    atomic_bool cancelled = false;
    parlor_question q = question_about(&m, &cancelled);
    parlor_ranking ranking;
    REQUIRE_OF(error.message, quick && computer_rank(quick, &q, &ranking, &error) == 0);
    parlor_move moves[PARLOR_MAX_MOVES];
    REQUIRE(ranking.count == match_game(&m)->moves(&m.state, moves));
    for (size_t i = 0; i < ranking.count; i++)
        REQUIRE(isfinite(ranking.moves[i].value) &&
                ranking.moves[i].value <= ranking.moves[0].value);
    computers_free(&players);
}

void fuzz(const char *text, size_t length) {
    buffer file = {0};
    cook(&file, *text, text + 1, length - 1);
    fuzz_write(WEIGHTS, buffer_text(&file), file.length);
    weight_file *read;
    parlor_error error = {""};
    bool loaded = weights_load(&read, *text & FOR_STRONG ? LARGE : SMALL, WEIGHTS, *text & MAPPED,
                               &error) == 0;
    REQUIRE_OF(error.message, loaded == is_sound(&file, *text));
    if (loaded) {
        REQUIRE(memcmp(body_of(read), buffer_text(&file) + HEADER, file.length - HEADER) == 0);
        check_playing(read->count);
    } else {
        REQUIRE_OF(error.message, !read && strstr(error.message, WEIGHTS));
    }
    weights_free(read);
    buffer_free(&file);
}
