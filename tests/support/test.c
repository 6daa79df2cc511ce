#include "support/test.h"

void check_contains(const char *text, const char *part, bool wanted, const char *file, int number) {
    if ((strstr(text, part) != NULL) != wanted)
        _ck_assert_failed(file, number, "", "expected %s\"%s\" in:\n%.3000s", wanted ? "" : "no ",
                          part, text);
}

void check_refused(outcome run, int status, const char *cause, const char *file, int number) {
    if (run.status != status || count_of(run.err, "\n") != 1 || !strstr(run.err, cause))
        _ck_assert_failed(file, number, "",
                          "expected status %d and one line with \"%s\", got %d:\n%.3000s", status,
                          cause, run.status, run.err);
}

void check_clean(outcome run, const char *file, int number) {
    if (run.status != 0 || *run.err)
        _ck_assert_failed(file, number, "", "expected a clean exit, got %d:\n%.3000s", run.status,
                          run.err);
}
