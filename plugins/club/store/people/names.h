/* Which account has a name. */
#ifndef CLUB_NAMES_H
#define CLUB_NAMES_H

#include "store/store.h"

typedef struct holder {
    char id[PARLOR_ID];
    char name[PARLOR_NAME];
    int64_t since;
} holder;

/* Each returns false if there is no such account. */
bool names_find(store *s, const char *name, holder *found);
bool names_of_account(store *s, const char *account, holder *found);

/* The same as the first, and refuses the task if there is none. */
bool names_require(store *s, task *t, const char *name, holder *found);

void names_add(store *s, const char *account, const char *name);
void names_remove(store *s, const holder *h);

/* Where two names have become the same, the older account is the one that is found. */
void names_make_again(store *s);

#endif
