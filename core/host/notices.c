/* What the program has to tell its user or its operator. */
#include "host/service.h"
#include "kit/base/text.h"

#include <inttypes.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MOST_KEPT = 64 }; /* so that the same trouble is not told over and over */

void complain(const char *text) {
    buffer safe = {0};
    text_add_safely(&safe, text, false);
    fprintf(stderr, "parlor: %s\n", buffer_text(&safe));
    buffer_free(&safe);
}

void core_notify(core *c, parlor_event_type type, const char *text) {
    for (size_t i = 0; i < c->notice_count; i++)
        if (str_equal(c->notices[i].text, text))
            return;
    if (c->notices_told > MOST_KEPT) {
        free(c->notices[0].text);
        memmove(c->notices, c->notices + 1, --c->notice_count * sizeof *c->notices);
        c->notices_told--;
    }
    c->notices = mem_grow(c->notices, &c->notice_capacity, c->notice_count, sizeof *c->notices);
    c->notices[c->notice_count++] = (notice){type, str_copy(text)};
    core_wake(c);
}

void core_fail(core *c, const char *text) {
    c->exit_status = MAX(c->exit_status, 1);
    core_notify(c, PARLOR_EVENT_WARNING, text);
}

void notices_tell(core *c) {
    while (c->notices_told < c->notice_count) {
        notice next = c->notices[c->notices_told++];
        buffer safe = {0};
        text_add_safely(&safe, next.text, false);
        services_tell(c,
                      &(parlor_event){.type = next.type, .name = "", .text = buffer_text(&safe)});
        if (!c->has_screen && next.type == PARLOR_EVENT_WARNING)
            complain(next.text);
        else if (!c->has_screen && c->phase == RUNNING)
            fprintf(stderr, "%s\n", buffer_text(&safe));
        buffer_free(&safe);
    }
}

/* Warnings that were only on the screen would vanish with it. */
void notices_close(core *c) {
    for (size_t i = 0; i < c->notice_count; i++) {
        if (c->notices[i].type == PARLOR_EVENT_WARNING && (c->has_screen || i >= c->notices_told))
            complain(c->notices[i].text);
        free(c->notices[i].text);
    }
    free(c->notices);
}

/* Clients cause these lines, so a standard error that nobody reads must not stop the host. */
void core_report(core *c, const char *pattern, ...) {
    if (!c->serving)
        return;
    if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) <= 0) {
        c->reports_dropped++;
        return;
    }
    char text[512];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    char date[32];
    struct tm utc;
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ ", gmtime_r(&now, &utc));
    buffer out = {0};
    if (c->reports_dropped)
        buffer_print(&out, "%s%" PRIu64 " lines were dropped while nobody read them\n", date,
                     c->reports_dropped);
    c->reports_dropped = 0;
    buffer_add(&out, date);
    text_add_safely(&out, text, false);
    buffer_add(&out, "\n");
    fputs(buffer_text(&out), stderr);
    buffer_free(&out);
}
