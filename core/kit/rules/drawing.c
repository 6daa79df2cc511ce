#include "kit/rules/drawing.h"

#include "kit/base/common.h"

#include <string.h>

/* The first that has a character counts. A NUL stands for nothing. */
static const struct {
    const char *characters;
    char plain;
} likenesses[] = {
    {"│┃║┆┇┊┋╎╏¦", '|'},
    {"─━═┄┅┈┉╌╍", '='},
    {"\u00A0\u2002\u2003\u2007\u2009\u202F\u3000", ' '},
    {"–—−", '-'},
    {"·•", '.'},
    {"“”„", '"'},
    {"‘’", '\''},
    {"\uFEFF\u200B", '\0'},
};

/* Returns the length of the character at `text` if it has a plain likeness, else 0. */
static size_t find_likeness(const char *text, char *plain) {
    unsigned char lead = (unsigned char)*text;
    size_t length = lead == 0xC2 ? 2 : (lead & 0xF0) == 0xE0 ? 3 : 0;
    if (!length || strnlen(text, length) < length)
        return 0;
    char character[4] = {0};
    memcpy(character, text, length);
    for (size_t i = 0; i < COUNT_OF(likenesses); i++) {
        *plain = likenesses[i].plain;
        if (strstr(likenesses[i].characters, character))
            return length;
    }
    *plain = '+';
    return strcmp(character, "─") >= 0 && strcmp(character, "╿") <= 0 ? length : 0;
}

void drawing_to_ascii(char *text) {
    char *to = text;
    while (*text) {
        char plain;
        size_t length = find_likeness(text, &plain);
        if (!length) {
            plain = (char)(*text == '\r' ? '\n' : *text);
            length = text[0] == '\r' && text[1] == '\n' ? 2 : 1;
        }
        text += length;
        if (plain)
            *to++ = plain;
    }
    *to = '\0';
}
