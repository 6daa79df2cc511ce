/* What a delegate sends back, on its way to the traveller's frontend. */
#ifndef HOST_ANSWERS_H
#define HOST_ANSWERS_H

#include "host/site/shared/messages.h"

void answers_receive(site *s, const message *m);

#endif
