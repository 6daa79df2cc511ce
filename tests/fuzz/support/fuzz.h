/* What the fuzz targets share. Each runs in a temporary folder, with its data in ./data/parlor and
 * its settings in ./config/parlor. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "match/computers.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Each target defines this. Most take the first byte as a choice among ways to read the rest.
 * `text` is followed by a NUL, and may hold others. */
void fuzz(const char *text, size_t length);

#define REQUIRE(condition) REQUIRE_OF("", condition)

/* `subject` is a text to show if the condition fails. */
#define REQUIRE_OF(subject, condition)                                                             \
    ((condition) ? (void)0 : fuzz_fail(#condition, subject, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *subject, const char *file, int number);

/* Every plugin, loaded before the first input so that coverage takes them in. */
catalog *fuzz_plugins(void);
NEVER_NULL const parlor_plugin *fuzz_plugin(const char *name);

/* An empty one, whose players may outlive an input. */
computers fuzz_computers(void);

void fuzz_write(const char *path, const void *bytes, size_t length);

/* Nothing in it can command a terminal. */
bool is_printable(const char *text);

/* The same text as a Windows editor saves it. */
void add_as_windows_text(buffer *out, const char *text);

/* Valid UTF-8 without NUL, carriage returns or byte-order marks, which the above would change. */
bool is_unix_text(const char *text, size_t length);

#endif
