/* What statistics and drills are built on. There are two extensions:
 *
 * - The host offers parlor_coaching: the games' coaches, for games that are at no table.
 * - A service with PARLOR_SERVICE_LATE may offer parlor_statistics, which `parlor stats` asks.
 *
 * Every call blocks, and borrows what it is given. Answers are JSON text, which the caller frees
 * with `free`; docs/reports.md has their fields. The structs here never change: a later design
 * gets another name. */
#ifndef PARLOR_COACHING_H
#define PARLOR_COACHING_H

#include <parlor/storage.h>

#define PARLOR_COACHING "coaching/1"
#define PARLOR_STATISTICS "statistics/1"

/* A setting of `parlor drill`, so that frontends open on a drill: its game, or "" for any. */
#define PARLOR_DRILL_SETTING "opens-drill"

/* Any thread, for as long as the parlor_host that gave it is alive. Each int is 0,
 * PARLOR_ECANCELED, PARLOR_EFAIL, or what is said below. */
typedef struct parlor_coaching parlor_coaching;
struct parlor_coaching {
    /* The game of that name, which stays loaded; or NULL. */
    const parlor_plugin *(*game)(const parlor_coaching *self, const char *name);

    /* Reviews a game from its log, and sums it up. Returns PARLOR_EINVAL if it has no log that
     * holds, and PARLOR_EILLEGAL if others may still play its tiles at `date`. */
    int (*review)(const parlor_coaching *self, const parlor_record *game, int64_t date,
                  const atomic_bool *cancelled, char **summary, parlor_error *error);

    /* Judges every move in the position with that code; `options` are as in a record. Returns
     * PARLOR_EINVAL unless there is such a position, and one move in it is clearly the best. */
    int (*teach)(const parlor_coaching *self, const char *game, const char *options,
                 const char *code, const atomic_bool *cancelled, char **lesson,
                 parlor_error *error);

    /* Has the coach play until it meets a position that `teach` would take, in that one of the
     * game's stages unless it is -1. Returns PARLOR_EINVAL if it meets none. */
    int (*find)(const parlor_coaching *self, const char *game, int stage, uint64_t seed,
                const atomic_bool *cancelled, char code[PARLOR_CODE], parlor_error *error);
};

/* Loop thread, before the loop runs. Alive until its service's `stop`. */
typedef struct parlor_statistics parlor_statistics;
struct parlor_statistics {
    /* Either filter may be NULL. It first reviews the games that have yet to be: `all` of them, or
     * else as many as is quick. Returns as the ledger's questions do. */
    int (*summarise)(parlor_statistics *self, const char *game, const char *name, bool all,
                     const atomic_bool *cancelled, char **rows, parlor_error *error);
};

#endif
