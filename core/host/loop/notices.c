#include "host/loop/notices.h"

#include "host/loop/services.h"
#include "host/loop/standard_error.h"
#include "kit/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define PROGRAM "parlor: "

enum { MOST_KEPT = 64 }; /* so that the same trouble is not told over and over */

typedef struct notice {
    parlor_event_type type;
    char *text;
    bool is_only_printed; /* services do not hear it */
} notice;

/* A mistyped command line is quoted in its error, and may hold the password of a database. */
static void add_without_password(buffer *out, const char *text) {
    static const char *const openings[] = {"postgresql://", "postgres://", "password="};
    const char *secret = NULL;
    for (size_t i = 0; !secret && i < COUNT_OF(openings); i++)
        if ((secret = strcasestr(text, openings[i])))
            secret += strlen(openings[i]);
    /* An example in a message has no colon before its host. */
    bool is_example = secret && secret[-1] == '/' && !strpbrk(secret, ":?=") && strchr(secret, '@');
    if (!secret || is_example) {
        buffer_add(out, text);
        return;
    }
    const char *last = strrchr(secret, '@') ? strrchr(secret, '@') : secret;
    buffer_print(out, "%.*s...%s", (int)(secret - text), text, last + strcspn(last, "'\""));
}

static buffer harmless_line(const char *prefix, const char *text) {
    buffer line = {0}, open = {0};
    add_without_password(&open, text);
    buffer_add(&line, prefix);
    text_add_safely(&line, buffer_text(&open), false);
    buffer_free(&open);
    buffer_add(&line, "\n");
    return line;
}

void complain(const char *text) {
    buffer line = harmless_line(PROGRAM, text);
    fputs(buffer_text(&line), stderr);
    buffer_free(&line);
}

static void print_soon(const char *prefix, const char *text) {
    buffer line = harmless_line(prefix, text);
    standard_error_add(buffer_text(&line));
    buffer_free(&line);
}

static void add(core *c, parlor_event_type type, const char *text, bool is_only_printed) {
    for (size_t i = 0; i < c->notice_count; i++)
        if (str_equal(c->notices[i].text, text))
            return;
    if (c->notices_told > MOST_KEPT) {
        free(c->notices[0].text);
        memmove(c->notices, c->notices + 1, --c->notice_count * sizeof *c->notices);
        c->notices_told--;
    }
    c->notices = mem_grow(c->notices, &c->notice_capacity, c->notice_count, sizeof *c->notices);
    c->notices[c->notice_count++] = (notice){type, str_copy(text), is_only_printed};
    core_wake(c);
}

void notice_add(core *c, parlor_event_type type, const char *text) {
    add(c, type, text, false);
}

void notice_failure(core *c, const char *text) {
    c->exit_status = MAX(c->exit_status, 1);
    notice_add(c, PARLOR_EVENT_WARNING, text);
}

void notice_print_failure(core *c, const char *text) {
    c->exit_status = MAX(c->exit_status, 1);
    add(c, PARLOR_EVENT_WARNING, text, true);
}

void notices_tell(core *c) {
    while (c->notices_told < c->notice_count) {
        notice next = c->notices[c->notices_told++];
        buffer safe = {0};
        text_add_safely(&safe, next.text, false);
        if (!next.is_only_printed)
            services_tell(
                c, &(parlor_event){.type = next.type, .name = "", .text = buffer_text(&safe)});
        bool warns = next.type == PARLOR_EVENT_WARNING;
        if (!c->has_screen && (warns || c->phase == RUNNING))
            print_soon(warns ? PROGRAM : "", buffer_text(&safe));
        buffer_free(&safe);
    }
}

/* Warnings that were only on the screen would vanish with it. */
void notices_close(core *c) {
    for (size_t i = 0; i < c->notice_count; i++) {
        if (c->notices[i].type == PARLOR_EVENT_WARNING && (c->has_screen || i >= c->notices_told))
            print_soon(PROGRAM, c->notices[i].text);
        free(c->notices[i].text);
    }
    free(c->notices);
    standard_error_flush();
}

void notice_report(core *c, const char *pattern, ...) {
    if (!c->serving)
        return;
    char text[512];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    char date[32];
    struct tm utc;
    time_t now = (time_t)(clock_date(&c->clock) / 1000);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ ", gmtime_r(&now, &utc));
    print_soon(date, text);
}
