/* Reads the records of the Android app andstatus/game2048: a header, and then JSON objects with
 * nothing between them. The app calls each a ply: a slide, or the new tile that follows it. */
#include "kit/base/json.h"
#include "kit/rules/opening_tiles.h"

#include <inttypes.h>
#include <math.h>
#include <parlor/service.h>
#include <string.h>
#include <time.h>

#define TYPE "org.andstatus.game2048:GameRecord:"

/* Its clock shows whole seconds, in which several moves may fall. */
enum { SHORTEST_PAUSE_MS = 150 };

typedef struct reader {
    const char *at, *end;
    parlor_transcript *transcript;
    json_t *header;
    opening_tiles opening;
    json_t *slide; /* that waits for its new tile; or NULL */
    int64_t plies, moves, seconds;
    bool has_begun;
} reader;

/* Returns the next object; or NULL, with a cause unless the text has ended. */
static json_t *take_object(reader *r, parlor_error *error) {
    r->at += strspn(r->at, " \t\r\n");
    *error->message = '\0';
    if (r->at == r->end)
        return NULL;
    json_error_t cause;
    json_t *object = json_loadb(r->at, (size_t)(r->end - r->at), JSON_DISABLE_EOF_CHECK, &cause);
    if (json_is_object(object)) {
        r->at += cause.position;
        return object;
    }
    set_error(error, "the JSON is damaged: %s", object ? "an object is expected" : cause.text);
    json_decref(object);
    return NULL;
}

/* From "2021-02-12T19:18:43+03:00"; or 0. */
static int64_t time_of(const char *text) {
    struct tm when = {0};
    const char *rest = strptime(text, "%Y-%m-%dT%H:%M:%S%z", &when);
    long offset = when.tm_gmtoff;
    return rest ? ((int64_t)timegm(&when) - offset) * 1000 : 0;
}

static int64_t coordinate(const json_t *square, const char *axis) {
    return json_is_integer(json_object_get(square, axis)) ? json_number_at(square, axis) : -1;
}

static bool stands(const parlor_view *view, const json_t *square, int64_t rank) {
    int64_t column = coordinate(square, "x"), row = coordinate(square, "y");
    return MIN(column, row) >= 0 && MAX(column, row) < view->columns && rank > 0 &&
           view->cells[row * view->columns + column].shade == rank;
}

static bool piece_stands(const parlor_view *view, const json_t *piece) {
    return stands(view, json_object_get(piece, "square"), json_number_at(piece, "piece"));
}

/* A slide also lists where each of its tiles came from and went. */
static bool tiles_agree(const json_t *slide, const parlor_view *view, bool is_after) {
    const json_t *moves = json_object_get(slide, "moves");
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *move = json_array_get(moves, i), *first = json_object_get(move, "first");
        const json_t *second = json_object_get(move, "second");
        const json_t *merged = json_object_get(move, "merged");
        const json_t *destination = json_object_get(move, "destination");
        bool agrees =
            is_after
                ? (!merged || piece_stands(view, merged)) &&
                      (!destination || stands(view, destination, json_number_at(first, "piece")))
                : (!first || piece_stands(view, first)) && (!second || piece_stands(view, second));
        if (!agrees)
            return false;
    }
    return true;
}

static int make_move(reader *r, parlor_spawn spawn, parlor_error *error) {
    parlor_transcript *t = r->transcript;
    const char *name = json_text_at(r->slide, "ply");
    int64_t seconds = CLAMP(json_number_at(r->slide, "seconds"), r->seconds, INT32_MAX);
    parlor_view view;
    parlor_standing unused;
    t->look(t, &view, &unused);
    if (!tiles_agree(r->slide, &view, false))
        return FAIL(error, "the tiles that %.16s is said to move are not there", name);
    int status =
        t->move(t, name, spawn, MAX((seconds - r->seconds) * 1000, SHORTEST_PAUSE_MS), error);
    if (status < 0)
        return status;
    r->seconds = seconds;
    r->moves++;
    t->look(t, &view, &unused);
    if (tiles_agree(r->slide, &view, true))
        return 0;
    return INVALID(error,
                   "move %" PRId64 ": %.16s does not bring the tiles where they are said to go",
                   r->moves, name);
}

static int take_slide(reader *r, json_t *ply, parlor_error *error) {
    if (r->slide)
        return FAIL(error, "no new tile follows the slide");
    if (!r->plies)
        return INVALID(error, "move 1 comes before any tile");
    r->slide = json_incref(ply);
    if (r->has_begun)
        return 0;
    r->has_begun = true;
    return tiles_begin(&r->opening, r->transcript, time_of(json_text_at(r->header, "start")),
                       error);
}

static int take_tile(reader *r, const json_t *piece, parlor_error *error) {
    const json_t *square = json_object_get(piece, "square");
    parlor_spawn spawn;
    if (tiles_spawn(r->opening.side, coordinate(square, "x"), coordinate(square, "y"),
                    json_number_at(piece, "piece"), &spawn, error) < 0)
        return PARLOR_EFAIL;
    if (!r->has_begun)
        return r->plies < 2 ? tiles_put(&r->opening, spawn, error)
                            : FAIL(error, "more than two tiles come before move 1");
    if (!r->slide)
        return FAIL(error, "a new tile comes where a slide is due");
    int status = make_move(r, spawn, error);
    json_decref(r->slide);
    r->slide = NULL;
    return status;
}

static int take_ply(reader *r, json_t *ply, parlor_error *error) {
    if (str_equal(json_text_at(ply, "player"), "user"))
        return take_slide(r, ply, error);
    const json_t *moves = json_object_get(ply, "moves");
    int status = 1;
    for (size_t i = 0; i < json_array_size(moves) && status >= 0; i++)
        if (str_equal(json_text_at(json_array_get(moves, i), "move"), "place"))
            status = take_tile(r, json_object_get(json_array_get(moves, i), "first"), error);
    return status > 0 ? FAIL(error, "an entry is neither a slide nor a new tile") : status;
}

static int read_header(reader *r, parlor_error *error) {
    if (!(r->header = take_object(r, error)))
        return INVALID(error, "its header cannot be read: %s", error->message);
    const char *type = json_text_at(r->header, "type");
    if (!str_equal(type, TYPE "2"))
        return INVALID(error, "its type is '%.60s', and Parlor reads " TYPE "2", type);
    size_t cells =
        json_array_size(json_object_get(json_object_get(r->header, "finalBoard"), "pieces"));
    int64_t side = llround(sqrt((double)cells));
    if ((size_t)(side * side) != cells)
        return INVALID(error, "Parlor cannot play a board of %zu cells", cells);
    r->opening.side = (int)side;
    return tiles_check_shape(side, side, error);
}

/* A record that stops early is only warned of, as a log of Parlor's own would be, since the rules
 * have held for every move in it. The app's score is half of Parlor's. */
static int check_the_end(const reader *r, parlor_error *error) {
    const json_t *final = json_object_get(r->header, "finalBoard");
    const json_t *pieces = json_object_get(final, "pieces");
    parlor_view view;
    parlor_standing standing;
    r->transcript->look(r->transcript, &view, &standing);
    bool agrees = !r->slide;
    for (size_t i = 0; i < json_array_size(pieces); i++)
        agrees &= json_integer_value(json_array_get(pieces, i)) == view.cells[i].shade;
    if (!agrees && (r->slide || r->plies + 1 < json_number_at(final, "plyNumber"))) {
        set_error(error, "it stops after move %" PRId64 ", before the end that its header has",
                  r->moves);
        return 1;
    }
    if (!agrees)
        return INVALID(error, "after move %" PRId64 ", the board is not the header's", r->moves);
    if (json_object_get(final, "score") && json_number_at(final, "score") != standing.score / 2)
        return INVALID(error, "after move %" PRId64 ", the score is not the header's", r->moves);
    return 0;
}

static bool recognises(const char *text, size_t length) {
    text += strspn(text, " \t\r\n");
    size_t header = strcspn(text, "\n");
    return *text == '{' && (memmem(text, header, "\"" TYPE, strlen("\"" TYPE)) ||
                            memmem(text, header, "\"finalBoard\"", strlen("\"finalBoard\"")));
}

static int read_game(const char *text, size_t length, parlor_transcript *t, parlor_error *error) {
    reader r = {.at = text, .end = text + length, .transcript = t};
    int status = read_header(&r, error);
    for (json_t *ply; status == 0 && (ply = take_object(&r, error)); r.plies++) {
        status = take_ply(&r, ply, error);
        json_decref(ply);
    }
    if (status == 0 && *error->message)
        status = PARLOR_EFAIL;
    if (status == 0 && r.has_begun)
        status = check_the_end(&r, error);
    json_decref(r.header);
    json_decref(r.slide);
    return status;
}

static void *extension(void *instance, const char *name) {
    static const parlor_importer importer = {"Android record (andstatus)", recognises, read_game};
    return str_equal(name, PARLOR_IMPORTER) ? (void *)&importer : NULL;
}

static const parlor_service service = {.flags = PARLOR_SERVICE_IMPORTS, .extension = extension};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "andstatus", .version = PARLOR_VERSION,
              .summary = "reads the records of the Android app andstatus/game2048",
              .service = &service);
