#include "ticker.h"

#include "kit/base/days.h"

#include <inttypes.h>
#include <time.h>

enum { MINUTE_MS = 60000, HOUR_MS = 60 * MINUTE_MS };

typedef void time_writer(int64_t milliseconds, char text[CLOCK_TEXT]);

void ticker_wake_in(ticker *t, int64_t milliseconds) {
    milliseconds = MAX(milliseconds, 1);
    t->sleep = t->sleep ? MIN(t->sleep, milliseconds) : milliseconds;
}

int64_t ticker_left(const ticker *t, int64_t left, uint64_t heard) {
    return MAX(MAX(left, 0) - (int64_t)(t->now - MIN(heard, t->now)), 0);
}

/* Finds the next change by bisection, so that the wording alone decides how often it comes. */
static time_text run_out(ticker *t, int64_t left, time_writer *write) {
    time_text shown, other;
    int64_t same = MAX(left, 0), changed = 0;
    write(same, shown.text);
    write(changed, other.text);
    if (str_equal(shown.text, other.text))
        return shown;
    while (same - changed > 1) {
        int64_t middle = changed + (same - changed) / 2;
        write(middle, other.text);
        *(str_equal(shown.text, other.text) ? &same : &changed) = middle;
    }
    ticker_wake_in(t, left - changed);
    return shown;
}

time_text ticker_clock(ticker *t, int64_t left) {
    return run_out(t, left, clock_write);
}

static void write_roughly(int64_t left, char text[CLOCK_TEXT]) {
    left = MIN(left, (int64_t)999 * DAY_MS);
    if (left >= 2 * DAY_MS)
        print_into(text, CLOCK_TEXT, "%" PRId64 " days", (left + DAY_MS / 2) / DAY_MS);
    else if (left >= 2 * HOUR_MS)
        print_into(text, CLOCK_TEXT, "%" PRId64 " hours", left / HOUR_MS);
    else if (left >= 2 * MINUTE_MS)
        print_into(text, CLOCK_TEXT, "%" PRId64 " minutes", left / MINUTE_MS);
    else
        print_into(text, CLOCK_TEXT, "a moment");
}

time_text ticker_roughly(ticker *t, int64_t left) {
    return run_out(t, left, write_roughly);
}

time_text ticker_waited(ticker *t, uint64_t *since) {
    if (!*since)
        *since = t->now;
    int64_t waited = (int64_t)(t->now - MIN(*since, t->now));
    time_text shown;
    PRINT(shown.text, "%d:%02d", (int)(waited / MINUTE_MS), (int)(waited / 1000 % 60));
    ticker_wake_in(t, 1000 - waited % 1000);
    return shown;
}

void date_add(buffer *out, int64_t unix_ms, bool timed) {
    char text[48] = "";
    time_t seconds = (time_t)(unix_ms / 1000);
    struct tm local;
    if (localtime_r(&seconds, &local))
        (void)strftime(text, sizeof text, timed ? "%d %b %H:%M" : "%d %b %Y", &local);
    buffer_add(out, text);
}
