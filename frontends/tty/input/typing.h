/* Keys on their way from the terminal to the page, question or binding that takes them. They wait
 * in line until the table has answered the one before, so that each acts on the position that it
 * was meant for. Pasted text is dropped, except on a page that takes text. */
#ifndef TTY_TYPING_H
#define TTY_TYPING_H

#include "input/controls.h"
#include "terminal/keys.h"

enum { KEYS_PER_READ = 4096 };

/* All zeroes is an empty line. */
typedef struct typing {
    key_decoder decoder;
    int keys[KEYS_PER_READ];
    size_t next;
    size_t count;
    bool spilling; /* the last read was part of a long paste */
} typing;

/* Whether keys are still in line. No more may be added until they have had their turn. */
bool typing_waits(const typing *t);

/* Takes one read of 1 to KEYS_PER_READ bytes. `now` is in milliseconds. */
void typing_add(typing *t, controls *c, const char *bytes, size_t length, uint64_t now);

/* Presses the keys in line for as long as the controls are ready. */
void typing_advance(typing *t, controls *c);

#endif
