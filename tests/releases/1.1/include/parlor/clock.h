/* The clock by which the host holds seats, paces replays and dates events: an extension of the
 * host's. Tests move it rather than wait.
 *
 * Loop thread only. It is alive for as long as the parlor_host that gave it. The struct never
 * changes: a later design gets another name. */
#ifndef PARLOR_CLOCK_H
#define PARLOR_CLOCK_H

#include <stdint.h>

#define PARLOR_CLOCK "clock/1"

typedef struct parlor_clock parlor_clock;
struct parlor_clock {
    /* Milliseconds that never step back, whatever is done to the date. */
    uint64_t (*now)(const parlor_clock *self);
    /* Unix milliseconds. */
    int64_t (*date)(const parlor_clock *self);

    /* Lets that much time pass at once. What has become due happens on later turns of the loop. */
    void (*advance)(parlor_clock *self, uint64_t milliseconds);
    /* Changes the date alone, as setting the system's clock would. */
    void (*shift_date)(parlor_clock *self, int64_t milliseconds);
};

#endif
