/* Offers text to the terminal's clipboard through OSC 52. No terminal says whether it took it. */
#ifndef TTY_CLIPBOARD_H
#define TTY_CLIPBOARD_H

#include "terminal/spool.h"

void clipboard_offer(spool *to, const char *text);

#endif
