/* parlor_site, as a membership offers it. */
#ifndef POSTGRES_OFFER_H
#define POSTGRES_OFFER_H

#include "site/membership.h"

parlor_site *site_offer(membership *m);

#endif
