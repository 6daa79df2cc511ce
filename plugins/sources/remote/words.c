#include "words.h"

#include "kit/base/common.h"

#include <string.h>

void copy_word(char word[PARLOR_NAME], const char *text) {
    print_into(word, PARLOR_NAME, "%.*s", (int)strspn(text, ALPHANUMERIC "-_"), text);
}

bool is_command(const char *text, const char *name) {
    return strncmp(text, name, strlen(name)) == 0 && text[strlen(name)] == ' ';
}

const char *operand_of(const char *command) {
    const char *space = strchr(command, ' ');
    return space ? space + 1 : "";
}
