/* The work that the score file does, in batches, off the loop thread. */
#ifndef SCORES_STORE_H
#define SCORES_STORE_H

#include "database.h"
#include "kit/base/json.h"

#include <parlor/service.h>

typedef struct score_key {
    char game[32];
    char name[PARLOR_NAME];
    char options[768]; /* JSON with sorted keys */
} score_key;

typedef enum task_kind { RAISE_BEST, COUNT_WIN, COUNT_DRAW, COUNT_LOSS, LIST } task_kind;

typedef struct task {
    task_kind kind;
    score_key key; /* LIST: only the game, which may be "" */
    int64_t score; /* RAISE_BEST: in, the score reached; out, the best there is */
    size_t slot;
    parlor_request *request; /* LIST */
    int most_rows;           /* LIST: for each game and options; or 0 for all */
    json_t *rows;            /* LIST: out */
} task;

typedef struct batch {
    task *tasks;
    size_t count;
    size_t capacity;
} batch;

/* Does all the tasks or none. Returns 0 or PARLOR_EFAIL. */
int store_run(database *db, batch *b, parlor_error *error);

#endif
