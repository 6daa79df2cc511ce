#include "kit/base/days.h"

#include <string.h>
#include <time.h>

static struct tm date_at(int64_t time) {
    struct tm date = {0};
    gmtime_r(&(time_t){(time_t)(time / 1000)}, &date);
    return date;
}

int day_of(int64_t time) {
    struct tm date = date_at(time);
    return (CLAMP(date.tm_year, 0, 8099) + 1900) * 10000 + (date.tm_mon + 1) * 100 + date.tm_mday;
}

int64_t day_begins(int day) {
    struct tm date = {
        .tm_year = day / 10000 - 1900, .tm_mon = day / 100 % 100 - 1, .tm_mday = day % 100};
    return (int64_t)timegm(&date) * 1000;
}

int day_monday(int day) {
    int64_t time = day_begins(day);
    return day_of(time - (int64_t)((date_at(time).tm_wday + 6) % 7) * DAY_MS);
}

void day_write(int day, char text[DAY_TEXT]) {
    print_into(text, DAY_TEXT, "%04d-%02d-%02d", day / 10000, day / 100 % 100, day % 100);
}

int day_parse(const char *text) {
    char digits[DAY_TEXT];
    uint64_t day;
    if (strlen(text) != sizeof "YYYY-MM-DD" - 1 || text[4] != '-' || text[7] != '-')
        return 0;
    PRINT(digits, "%.4s%.2s%.2s", text, text + 5, text + 8);
    return parse_number(digits, &day) && day_of(day_begins((int)day)) == (int)day ? (int)day : 0;
}
