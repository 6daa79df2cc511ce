/* What has gone wrong with the score file: telling the cause, and setting a damaged one aside. */
#ifndef SCORES_FAILURES_H
#define SCORES_FAILURES_H

#include "database.h"

bool failure_is_damage(const connection *c);

/* Gives the cause. Returns PARLOR_EFULL if someone else has the file locked, else PARLOR_EFAIL. */
int failure_explain(const database *db, const connection *c, parlor_error *error);

/* For a file that is closed, with the folder locked. Returns 0 or PARLOR_EFAIL. */
int failure_set_aside(const database *db, parlor_error *error);

#endif
