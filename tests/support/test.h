/* All that a test file needs. It has no main(): every TEST in it runs, in a process and a sandbox
 * of its own. Helpers fail the test rather than return errors, and what they return is freed when
 * the test ends. `CK_RUN_CASE=name PROGRAM` runs one test. */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include "support/events.h"
#include "support/process.h"
#include "support/sandbox.h"
#include "support/stream.h"
#include "support/wait.h"

#include <check.h>
#include <string.h>

typedef struct test_entry {
    TTest test;
    int runs;
    bool needs_files;
} test_entry;

/* The linker gathers the entries, so no test can be written and then left out of a list. */
#define TEST_ENTRY(name, runs, needs_files)                                                        \
    static void name(int _i);                                                                      \
    static const test_entry name##_entry = {                                                       \
        {#name, name, __FILE__, __LINE__}, (int)(runs), needs_files};                              \
    __attribute__((used, section("tests"))) static const test_entry *name##_link = &name##_entry;  \
    static void name(int _i)

#define TEST_TIMES(name, runs) TEST_ENTRY(name, runs, false)

/* TEST(a_full_board_is_lost) { ... } */
#define TEST(name) TEST_TIMES(name, 1)

/* Runs once for each element of `array`, with its index in `_i`. */
#define TEST_EACH(name, array) TEST_TIMES(name, COUNT_OF(array))

/* These are about a lone host's files, and are left out when their program runs on PostgreSQL. */
#define TEST_TIMES_ON_FILES(name, runs) TEST_ENTRY(name, runs, true)
#define TEST_ON_FILES(name) TEST_TIMES_ON_FILES(name, 1)
#define TEST_EACH_ON_FILES(name, array) TEST_TIMES_ON_FILES(name, COUNT_OF(array))

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)

/* A run ended with `status`, and its standard error is one line that has `cause` in it. */
#define assert_refused(run, status, cause) check_refused(run, status, cause, __FILE__, __LINE__)

/* A run ended with 0 and wrote nothing to standard error. */
#define assert_clean(run) check_clean(run, __FILE__, __LINE__)

void check_contains(const char *text, const char *part, bool wanted, const char *file, int number);
void check_refused(outcome run, int status, const char *cause, const char *file, int number);
void check_clean(outcome run, const char *file, int number);

#endif
