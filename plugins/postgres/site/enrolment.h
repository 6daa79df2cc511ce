/* Becoming a host of the site: a new number, a lease, and connections for the loop. */
#ifndef POSTGRES_ENROLMENT_H
#define POSTGRES_ENROLMENT_H

#include "link/link.h"

#include <parlor/site.h>

/* Each has a connection, so that none of them waits for another. */
typedef enum wire_use { FOR_LEASE, FOR_WRITING, FOR_POST, FOR_DIRECTORY, WIRES } wire_use;

/* Start one with its first three fields. */
typedef struct enrolment {
    server *server;
    int64_t date;
    parlor_member former; /* this host's last number, or 0 */

    parlor_member member; /* 0 if it has failed */
    db_link *links[WIRES];
    parlor_error error;
} enrolment;

/* Blocks. */
void enrolment_make(enrolment *e);

#endif
