/* A computer player: a position goes in and ranked moves come out. Opponents, hints, autoplay,
 * review and the arena are all this one call, which never runs on the loop thread. */
#ifndef PARLOR_PLAYER_H
#define PARLOR_PLAYER_H

#include <parlor/table.h>
#include <stdatomic.h>

/* Borrowed for the length of the call. */
typedef struct parlor_question {
    const parlor_plugin *game;
    const parlor_setting *options;
    size_t option_count;
    const void *state; /* a seat is to move */
    uint64_t seed;     /* the player's own; it tells nothing about the table's */
    /* The budget, in percent of the player's usual work. It is not a time, so that one question
     * always gets one answer. */
    int effort;
    const atomic_bool *cancelled; /* look at it every few milliseconds */
} parlor_question;

/* What the values of a ranking mean. Higher is always better for the seat that is to move. */
typedef enum parlor_scale {
    PARLOR_SCALE_ORDER,   /* nothing beyond their order */
    PARLOR_SCALE_POINTS,  /* the points still to be expected, this move's included */
    PARLOR_SCALE_CHANCES, /* an estimate from 0, a loss, to 1, a win */
    PARLOR_SCALE_EXACT,   /* 1, 0 or -1: a win, a draw or a loss under best play */
} parlor_scale;

typedef struct parlor_ranked {
    parlor_move move;
    double value;
} parlor_ranked;

/* Every legal move, best first. The first is the one that the player makes. */
typedef struct parlor_ranking {
    parlor_scale scale;
    size_t count;
    parlor_ranked moves[PARLOR_MAX_MOVES];
} parlor_ranking;

/* Since 1.1, `rank` returns this where it has learnt too little for its values to be trusted. Its
 * first move is still played, but a hint says that it is a guess, and a review marks nothing. */
enum { PARLOR_UNSURE = 1 };

/* Since 1.1. What a coach can say beyond a ranking. The arrays follow the ranking's order. The
 * caller owns it, and it comes with no `goal` and no costs. May grow. */
typedef struct parlor_insight {
    int64_t goal;                     /* the next milestone that is worth aiming for, or 0 */
    double chances[PARLOR_MAX_MOVES]; /* to reach it, from 0 to 1, if this player plays on */
    /* On PARLOR_SCALE_ORDER: roughly what share of its prospects each move gives up, 0 to 1. */
    bool has_costs;
    double costs[PARLOR_MAX_MOVES];
} parlor_insight;

typedef enum parlor_fit {
    PARLOR_FIT,
    PARLOR_UNFIT,
    PARLOR_BEST_FIT, /* it takes over from a game's usual coach, if they share a plugin */
} parlor_fit;

/* Borrowed for the length of the call. May grow. */
typedef struct parlor_player_context {
    const char *name;         /* which of the plugin's names is meant */
    const char *data_folder;  /* may not exist yet; NULL if the user has no home */
    const char *share_folder; /* what was installed with the program */
} parlor_player_context;

typedef struct parlor_progress {
    double seconds; /* of training so far, earlier runs included */
    uint64_t games;
    double mean_score; /* of the latest games */
    double moves_per_second;
    const char *saved; /* the file, if it has just been written; else NULL */
} parlor_progress;

/* Borrowed for the length of the call. May grow. */
typedef struct parlor_training {
    const parlor_player_context *context;
    const char *file; /* to continue from and to write; NULL for where the player looks for it */
    bool afresh;      /* ignore what that file holds */
    double seconds;   /* to train for, earlier runs included */
    int threads;
    uint64_t seed;
    const atomic_bool *cancelled;                                /* save and return */
    void (*report)(void *user, const parlor_progress *progress); /* on the calling thread */
    void *user;
    /* Since 1.1. Shows a sentence, for what is no progress report; on the calling thread. */
    void (*say)(void *user, const char *sentence);
} parlor_training;

/* May grow. */
typedef struct parlor_player {
    /* The players that this plugin offers, as "a|b". */
    const char *names;

    /* Whether that player can play the game. Any thread. */
    bool (*plays)(const char *name, const parlor_plugin *game);

    /* Loads what the player needs. Returns 0 or PARLOR_EFAIL. Both may be NULL. */
    int (*open)(const parlor_player_context *context, void **instance, parlor_error *error);
    void (*close)(void *instance);

    /* Runs on several threads at once with one instance.
     * Returns 0, PARLOR_UNSURE or PARLOR_ECANCELED. */
    int (*rank)(void *instance, const parlor_question *question, parlor_ranking *ranking);

    /* Those of `names` that can learn, the usual one first; and how. Both may be NULL. `train`
     * blocks, and returns 0, PARLOR_ECANCELED once it has saved, or PARLOR_EFAIL. */
    const char *learners;
    int (*train)(const parlor_training *training, parlor_error *error);

    /* Since 1.1. How that player plays, for someone who is choosing an opponent: a constant phrase
     * of up to 60 characters that can follow the name, such as "never loses". It may be NULL, or
     * return NULL; the plugin's summary then serves. Any thread. */
    const char *(*describe)(const char *name);

    /* Since 1.1. Does what `rank` does, on the same threads, and fills in the insight too. It may
     * be NULL. */
    int (*advise)(void *instance, const parlor_question *question, parlor_ranking *ranking,
                  parlor_insight *insight);

    /* Since 1.1. How well a player suits a game that it `plays`, with these options; `why` explains
     * PARLOR_UNFIT. It may be NULL. It runs on the loop thread, so it must be quick. */
    parlor_fit (*suits)(const parlor_player_context *context, const parlor_setting *options,
                        size_t option_count, parlor_error *why);
} parlor_player;

#endif
