/* UTC days, as the number YYYYMMDD. Times are Unix milliseconds. */
#ifndef KIT_DAYS_H
#define KIT_DAYS_H

#include "kit/base/common.h"

enum { DAY_MS = 86400000, DAY_TEXT = 16 };

int day_of(int64_t time);
int64_t day_begins(int day);

static inline int64_t day_ends(int day) {
    return day_begins(day) + DAY_MS;
}

static inline int day_before(int day) {
    return day_of(day_begins(day) - 1);
}

/* The Monday of that day's week. */
int day_monday(int day);

/* As YYYY-MM-DD. Parsing gives 0 unless the text is such a date. */
void day_write(int day, char text[DAY_TEXT]);
int day_parse(const char *text);

#endif
