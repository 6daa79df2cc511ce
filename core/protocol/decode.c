#include "protocol/decode.h"

#include "kit/base/text.h"
#include "kit/disk/logs.h"
#include "kit/present/board.h"
#include "kit/present/terms.h"
#include "match/id.h"

#include <parlor/service.h>
#include <string.h>

static int explain_syntax(const char *text, size_t length, const json_error_t *cause,
                          parlor_error *error) {
    if (log_check_encoding(text, length, error) < 0)
        return PARLOR_EFAIL;
    if (memchr(text, 0, length) ||
        (json_error_code(cause) == json_error_invalid_utf8 && text[0] != '{'))
        set_error(error, "binary data, not a Parlor log");
    else
        set_error(error, "not valid JSON: %s", cause->text);
    return PARLOR_ESYNTAX;
}

int decode_line(const char *text, size_t length, json_t **event, parlor_error *error) {
    if (length > PARLOR_MAX_LINE)
        return FAIL(error, "%sthe line is longer than 64 KiB",
                    memchr(text, 0, length) ? "binary data, not a Parlor log: " : "");
    json_error_t cause;
    *event = json_parse(text, length, JSON_REJECT_DUPLICATES, &cause);
    if (!*event)
        return explain_syntax(text, length, &cause, error);
    if (*json_text_at(*event, "event"))
        return 0;
    json_decref(*event);
    return FAIL(error, "not a Parlor event: the line has no \"event\" field");
}

int decode_name(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (str_equal(names[i], name))
            return (int)i;
    return -1;
}

static bool is_count(const json_t *value) {
    json_int_t number = json_integer_value(value);
    return json_is_integer(value) && number >= 0 && (uint64_t)number <= DECODE_MOST_COUNT;
}

int decode_count(const json_t *object, const char *key, int64_t *count, parlor_error *error) {
    const json_t *value = json_object_get(object, key);
    *count = json_integer_value(value);
    if (!value)
        return FAIL(error, "\"%s\" is missing", key);
    return is_count(value) ? 0 : FAIL(error, "\"%s\" must be a whole number from 0 to 2^62", key);
}

static int decode_seat(const json_t *event, const char *key, const parlor_game *game, int *seat,
                       parlor_error *error) {
    int64_t number;
    if (decode_count(event, key, &number, error) < 0)
        return PARLOR_EFAIL;
    *seat = (int)MIN(number, game->seats);
    return number < game->seats ? 0 : FAIL(error, "\"%s\" names a seat that the game lacks", key);
}

/* Returns 1 if the event has a seed, 0 if not, or PARLOR_EFAIL. */
static int decode_seed(const json_t *event, uint64_t *seed, parlor_error *error) {
    const json_t *value = json_object_get(event, "seed");
    if (!value || json_is_null(value))
        return 0;
    if (!parse_number(json_text_at(event, "seed"), seed))
        return FAIL(error, "\"seed\" must be an unsigned 64-bit number in a string");
    return 1;
}

/* Option values as text. Those that set up a position never count: the board says it all. */
static json_t *options_as_text(const json_t *event, const parlor_plugin *game) {
    json_t *texts = json_object();
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(event, "options"), name, value) {
        const parlor_option *option = game_option(game, name);
        if (option && !(option->flags & PARLOR_OPTION_POSITION))
            json_put(texts, name,
                     json_is_integer(value)
                         ? json_sprintf("%lld", json_integer_value(value))
                         : json_string(json_text_at(json_object_get(event, "options"), name)));
    }
    return texts;
}

static int decode_players(const json_t *event, setup *s, parlor_error *error) {
    const json_t *players = json_object_get(event, "players");
    size_t seats = (size_t)s->game->game->seats;
    if (json_array_size(players) != seats)
        return FAIL(error, "\"players\" must list %zu name%s", seats, seats == 1 ? "" : "s");
    for (size_t seat = 0; seat < seats; seat++) {
        const char *name = json_string_value(json_array_get(players, seat));
        const char *hash =
            json_string_value(json_array_get(json_object_get(event, "token_hashes"), seat));
        const char *account =
            json_string_value(json_array_get(json_object_get(event, "accounts"), seat));
        if (name_check(name ? name : "", error) < 0)
            return FAIL(error, "\"players\": %s", error->message);
        PRINT(s->players[seat], "%s", name);
        PRINT(s->token_hashes[seat], "%s", hash ? hash : "");
        PRINT(s->accounts[seat], "%s", account && id_is_sound(account) ? account : "");
        s->guests[seat] = json_is_true(json_array_get(json_object_get(event, "guests"), seat));
        s->bots[seat] = json_is_true(json_array_get(json_object_get(event, "bots"), seat));
    }
    s->marks_guests = json_object_get(event, "guests") != NULL;
    return 0;
}

int decode_setup(catalog *plugins, const json_t *event, setup *s, void *state,
                 parlor_error *error) {
    int64_t format;
    if (decode_count(event, "format", &format, error) < 0 || !format)
        return FAIL(error, "not a Parlor log: \"format\" is missing or not a number from 1 up");
    if (log_check_format(format, error) < 0)
        return PARLOR_EFAIL;
    const parlor_plugin *game =
        catalog_find(plugins, json_text_at(event, "game"), PARLOR_GAME, error);
    if (!game)
        return PARLOR_EFAIL;
    if (!json_is_object(json_object_get(event, "options")))
        return FAIL(error, "\"options\" must be an object");
    json_t *options = options_as_text(event, game);
    int status = setup_choose(s, game, object_option, options, state, error);
    json_decref(options);
    if (status < 0 || (status = decode_seed(event, &s->seed, error)) < 0)
        return PARLOR_EFAIL;
    s->seed_known = status;
    if (id_is_sound(json_text_at(event, "id")))
        PRINT(s->id, "%s", json_text_at(event, "id"));
    s->joined = json_is_integer(json_object_get(event, "joined"));
    s->joined_seat = game->game->seats > 1 && json_number_at(event, "joined") == 1;
    terms_from_json(json_object_get(event, "terms"), &s->terms);
    return decode_players(event, s, error);
}

static int decode_ending(const json_t *event, const parlor_game *game, ending *end, int *winner,
                         parlor_error *error) {
    const char *reason = json_text_at(event, "reason");
    *winner = PARLOR_NOBODY;
    if (str_equal(json_text_at(event, "result"), "abandoned")) {
        const char *cause = json_text_at(event, "cause");
        *end = str_equal(cause, "time")   ? TIME_IS_UP
               : str_equal(cause, "race") ? RACE_DECIDED
                                          : ABANDONED;
    } else if (game->seats > 1 && (str_equal(reason, "resigned") || str_equal(reason, "forfeit"))) {
        *end = str_equal(reason, "resigned")                      ? RESIGNED
               : !str_equal(json_text_at(event, "cause"), "time") ? FORFEITED
               : json_flag_at(event, "away")                      ? STAYED_AWAY
                                                                  : OUT_OF_TIME;
        return decode_seat(event, "winner", game, winner, error);
    } else {
        *end = BY_RULES;
    }
    return 0;
}

int32_t decode_clock(const json_t *event, int seat) {
    json_int_t left =
        json_integer_value(json_array_get(json_object_get(event, "clocks"), (size_t)seat));
    return (int32_t)CLAMP(left, 0, INT32_MAX);
}

int decode_progress(const json_t *event, const parlor_game *game, progress *p,
                    parlor_error *error) {
    *p = (progress){.practice = json_flag_at(event, "practice")};
    const json_t *tally = json_object_get(event, "tally");
    for (size_t seat = 0; seat < PARLOR_MAX_SEATS; seat++) {
        const json_t *wins = json_array_get(json_object_get(tally, "wins"), seat);
        p->wins[seat] = is_count(wins) ? json_integer_value(wins) : 0;
        p->clocks[seat] = decode_clock(event, (int)seat);
    }
    if (is_count(json_object_get(tally, "draws")))
        p->draws = json_number_at(tally, "draws");
    if (str_equal(json_text_at(event, "event"), "start"))
        return 0;
    p->ply_unknown = !is_count(json_object_get(event, "ply"));
    if (!p->ply_unknown)
        p->ply = (uint64_t)json_number_at(event, "ply");
    if (json_object_get(event, "ticking"))
        p->moved = BOTH_SEATS;
    else if (p->ply) /* the seat that is not to move has moved */
        p->moved = json_number_at(event, "turn") ? 1U << 0 : 1U << 1;
    if (!json_object_get(event, "result"))
        return 0;
    return decode_ending(event, game, &p->ending, &p->winner, error);
}

static int decode_move(const json_t *event, const match *m, const parlor_view *view, step *s,
                       parlor_error *error) {
    int seat;
    if (decode_seat(event, "seat", match_game(m), &seat, error) < 0)
        return PARLOR_EFAIL;
    s->seat = (int8_t)seat;
    s->move = match_game(m)->parse_move(&m->state, json_text_at(event, "move"));
    if (s->move < 0)
        return FAIL(error, "'%.40s' is not a move of %s", json_text_at(event, "move"),
                    m->setup.game->name);
    const json_t *spawn = json_object_get(event, "spawn");
    if (!spawn || json_is_null(spawn))
        return 0;
    int cell = cell_parse(json_text_at(spawn, "cell"), view->rows, view->columns);
    int64_t value;
    if (cell < 0 || decode_count(spawn, "value", &value, error) < 0 || value > INT32_MAX)
        return FAIL(error, "\"spawn\" must have a cell of the board and a value");
    s->spawn = (parlor_spawn){(uint16_t)cell, 1, (int32_t)value};
    return 0;
}

int decode_step(const json_t *event, const match *m, const parlor_view *view, step *s,
                parlor_error *error) {
    s->clock = decode_clock(event, MAX(match_standing(m).turn, 0));
    if (s->type == PARLOR_EVENT_MOVE)
        return decode_move(event, m, view, s, error);
    if (s->type != PARLOR_EVENT_OVER)
        return 0;
    ending end;
    int winner;
    int seeded = decode_seed(event, &s->seed, error);
    if (seeded < 0 || decode_ending(event, match_game(m), &end, &winner, error) < 0)
        return PARLOR_EFAIL;
    s->reveals_seed = seeded;
    s->ending = (uint8_t)end;
    s->seat = (int8_t)winner;
    return 0;
}

static bool decode_label(const json_t *value, bool numeric, char label[PARLOR_WORD]) {
    label[0] = '\0';
    if (numeric && json_integer_value(value))
        print_into(label, PARLOR_WORD, "%lld", json_integer_value(value));
    else if (!numeric && json_is_string(value))
        print_into(label, PARLOR_WORD, "%s", json_string_value(value));
    return numeric ? json_is_integer(value) : json_is_string(value);
}

int decode_board(const json_t *event, const parlor_game *game, parlor_view *board,
                 parlor_error *error) {
    const json_t *rows = json_object_get(event, "board");
    bool numeric = game->flags & PARLOR_GAME_NUMERIC;
    bool whole = json_array_size(rows) == (size_t)board->rows;
    parlor_cell *cell = board->cells;
    for (size_t row = 0; whole && row < (size_t)board->rows; row++) {
        const json_t *values = json_array_get(rows, row);
        whole = json_array_size(values) == (size_t)board->columns;
        for (size_t column = 0; whole && column < (size_t)board->columns; column++)
            whole = decode_label(json_array_get(values, column), numeric, (cell++)->label);
    }
    return whole ? 0
                 : FAIL(error, "\"board\" must be %d rows of %d %s", board->rows, board->columns,
                        numeric ? "whole numbers" : "strings");
}

int decode_standing(const json_t *event, const parlor_game *game, parlor_standing *standing,
                    parlor_error *error) {
    *standing = (parlor_standing){.turn = PARLOR_NOBODY, .winner = PARLOR_NOBODY};
    int status = decode_name(json_text_at(event, "status"), status_names, COUNT_OF(status_names));
    if (status < 0)
        return FAIL(error, "\"status\" must be playing, won, lost or draw");
    standing->status = (parlor_status)status;
    if ((game->flags & PARLOR_GAME_SCORED) &&
        decode_count(event, "score", &standing->score, error) < 0)
        return PARLOR_EFAIL;
    if (json_is_null(json_object_get(event, "turn")))
        return 0;
    return decode_seat(event, "turn", game, &standing->turn, error);
}
