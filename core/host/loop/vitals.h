/* The host's side of parlor/vitals.h. */
#ifndef HOST_VITALS_H
#define HOST_VITALS_H

#include "host/loop/core.h"

parlor_vitals *vitals_offer(core *c);

void vitals_count_refusal(core *c, const char *code);

/* From now on, each change of health gets a line in the operator's log. */
void vitals_watch(core *c);

#endif
