/* A record as a row of `games`. */
#ifndef SCORES_FIELDS_H
#define SCORES_FIELDS_H

#include "kit/base/record_fields.h"
#include "kit/sql/statements.h"

/* As the parameters from 1 on, or from the columns from 0 on, in the order of RECORD_COLUMNS.
 * Binding returns the next parameter's number. Nothing is copied that a pointer will do for. */
int fields_bind(const sql_row *prepared, const parlor_record *r);
void fields_read(const sql_row *row, parlor_record *r);

#endif
