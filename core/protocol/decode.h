/* Reads the fields of an event. Nothing here is trusted, and nothing here knows what came before.
 * Each int is 0 or PARLOR_EFAIL unless it says otherwise. */
#ifndef PROTOCOL_DECODE_H
#define PROTOCOL_DECODE_H

#include "loader/catalog.h"
#include "protocol/encode.h"

#define DECODE_MOST_COUNT (UINT64_C(1) << 62)

/* A JSON object with an "event". Returns 0, PARLOR_ESYNTAX or PARLOR_EFAIL. */
int decode_line(const char *text, size_t length, json_t **event, parlor_error *error);

/* The index of `name` in `names`, or -1. */
int decode_name(const char *name, const char *const *names, size_t count);

/* A whole number from 0 up to 2^62, which leaves room to add to it. */
int decode_count(const json_t *object, const char *key, int64_t *count, parlor_error *error);

/* For `start` and `state`: also fills `state` with the game's opening position. */
int decode_setup(catalog *plugins, const json_t *event, setup *s, void *state, parlor_error *error);
int decode_progress(const json_t *event, const parlor_game *game, progress *p, parlor_error *error);

/* What `clocks` gives a seat, or 0. */
int32_t decode_clock(const json_t *event, int seat);

/* Completes a step whose type is set. `view` gives the board's size. */
int decode_step(const json_t *event, const match *m, const parlor_view *view, step *s,
                parlor_error *error);

/* Fills the labels of a view whose size is set. */
int decode_board(const json_t *event, const parlor_game *game, parlor_view *board,
                 parlor_error *error);
int decode_standing(const json_t *event, const parlor_game *game, parlor_standing *standing,
                    parlor_error *error);

#endif
