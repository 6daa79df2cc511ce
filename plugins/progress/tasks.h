/* What the workers do. Each opens the store, and closes it again. */
#ifndef PROGRESS_TASKS_H
#define PROGRESS_TASKS_H

#include "worker.h"

/* These set the task's `reply`. For a drill, `words` name the usual game. */
void task_progress(task *t, store *s);
void task_drill(task *t, store *s);
void task_answer(task *t, store *s);

/* Reviews every game that waits. The first looks through the whole ledger for them, and the second
 * through its latest games. They set `reply` only to an error. */
void task_review_all(task *t, store *s);
void task_review_latest(task *t, store *s);

/* The `summarise` of parlor_statistics. */
int task_statistics(store *s, const char *game, const char *name, bool all, char **rows,
                    parlor_error *error);

#endif
