/* The host's side of parlor/coaching.h. */
#ifndef HOST_COACHING_H
#define HOST_COACHING_H

#include "host/loop/core.h"

parlor_coaching *coaching_offer(core *c);

#endif
