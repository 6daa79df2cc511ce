/* Words that several of the club's pages have in common. */
#ifndef TTY_WORDING_H
#define TTY_WORDING_H

#include "kit/present/terms.h"

/* Each appends words such as ", 3+2, rated", or nothing for an ordinary game. */
void wording_add_terms(buffer *out, const parlor_terms *terms);
void wording_add_terms_of(buffer *out, const json_t *game);

#endif
