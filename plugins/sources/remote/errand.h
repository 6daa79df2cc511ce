/* What the user has come to a host for, read from the source's argument. Its first line is the
 * host's address, perhaps followed by the command that finds a table. Any of these may follow:
 *
 *   join           it is `parlor join`, so the address of an invitation is taken up
 *   people         a person reads the replies, and is not to be shown a device's key
 *   ask            it is one question, without an account or a second link
 *   name           the name was given for this run, so an account of another name is not used
 *   bot            a program plays, so the host is told, and no account is used
 *   stays          that bot finds another table when it loses one
 *   register       the name is to be claimed
 *   login CODE     this device is to be added to an account
 *   daily COMMAND  what finds the table instead, for an account */
#ifndef REMOTE_ERRAND_H
#define REMOTE_ERRAND_H

#include "link/site.h"

typedef struct errand {
    char *opening; /* or NULL */
    char *daily;   /* or NULL */
    char *login;   /* or NULL */
    bool joins, for_people, only_asks, named, registers, is_bot, stays;
} errand;

/* Returns 0 or PARLOR_EINVAL. Free it in either case. */
int errand_parse(const char *argument, errand *e, site *where, parlor_error *error);
void errand_free(errand *e);

#endif
