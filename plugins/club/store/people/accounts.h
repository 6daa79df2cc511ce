/* Making accounts, signing in to them and deleting them. */
#ifndef CLUB_ACCOUNTS_STORE_H
#define CLUB_ACCOUNTS_STORE_H

#include "store/store.h"

/* These reply with `account`, and find the `id`, `name` and `device` to sign in with. Registering
 * is given the names that are `reserved`, as "a|b". */
extern const chore chore_register, chore_login;

/* These answer the commands of the same names. Deleting finds something if it was done. */
extern const chore chore_account, chore_delete_account;

/* Refuses the operand if it is the name of an account other than the asker's. */
extern const chore chore_check_name;

/* Refuses the operand if it is the token of a seat whose account is not the asker's, and has been
 * banned or has revoked a device since that game began. */
extern const chore chore_check_token;

/* Given a list of [account, device]. Finds a list of [account, device, cause] for those that are no
 * longer good. */
extern const chore chore_check_members;

#endif
