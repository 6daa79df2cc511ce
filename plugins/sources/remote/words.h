/* The words of the commands that go to a host. */
#ifndef REMOTE_WORDS_H
#define REMOTE_WORDS_H

#include <parlor/table.h>

#define ALPHANUMERIC "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

enum { COMMAND_WITH_WORD = 2 * PARLOR_NAME };

/* What is kept from an address or a host is sent as part of a command, so it must be one harmless
 * word. This copies as much of `text` as is one. */
void copy_word(char word[PARLOR_NAME], const char *text);

/* Whether `text` is that command, with something after it. */
bool is_command(const char *text, const char *name);

/* What follows a command's first word and its space; or "". */
const char *operand_of(const char *command);

#endif
