/* The address of the database. It may hold a password, so no message repeats it. */
#ifndef POSTGRES_ADDRESS_H
#define POSTGRES_ADDRESS_H

#include "kit/base/common.h"

/* Returns 0 or PARLOR_EINVAL. */
int database_check_address(const char *url, parlor_error *error);

#endif
