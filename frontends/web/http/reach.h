/* The address at which other devices find the page. One that listens on all addresses has none of
 * its own to give them. */
#ifndef WEB_REACH_H
#define WEB_REACH_H

#include "kit/io/address.h"

enum { REACH_URL = 512 };

/* `bound` is as address_of_socket writes it. */
bool reach_is_everywhere(const char *bound);

/* Writes http://ADDRESS:PORT for the network that this machine is on now. Returns false if it is on
 * none, or if `bound` is a single address. */
bool reach_on_network(const char *bound, char url[REACH_URL]);

#endif
