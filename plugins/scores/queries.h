/* Reads games and scores. Each question goes by an index, so what it costs follows from the size of
 * its answer and not from that of the file. Call these inside a transaction. */
#ifndef SCORES_QUERIES_H
#define SCORES_QUERIES_H

#include "kit/sql/statements.h"

#include <parlor/storage.h>

void query_games(connection *c, const parlor_search *search, parlor_record_taker *take, void *user);
void query_scores(connection *c, const parlor_search *search, parlor_score_taker *take, void *user);

#endif
