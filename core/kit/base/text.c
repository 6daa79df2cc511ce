#include "kit/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

enum { INVALID_BYTE = -1, LONGEST_WORD = 48 };

static int32_t next_character(const char **text) {
    int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text,
                                               (utf8proc_ssize_t)strnlen(*text, 4), &character);
    *text += length > 0 ? length : 1;
    return length > 0 ? character : INVALID_BYTE;
}

/* Judged by category, since ESC and U+202E have no width. Of the format characters only the two
 * joiners pass, which Persian, Indic scripts and emoji need. */
static bool is_harmless(int32_t character) {
    if (character == INVALID_BYTE)
        return false;
    switch (utf8proc_category(character)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return false;
    case UTF8PROC_CATEGORY_CF:
        return character == 0x200C || character == 0x200D;
    default:
        return true;
    }
}

int name_check(const char *name, parlor_error *error) {
    int count = 0;
    bool visible = false;
    while (*name) {
        int32_t character = next_character(&name);
        if (character == INVALID_BYTE)
            return INVALID(error, "a name must be valid UTF-8");
        if (!is_harmless(character))
            return INVALID(error, "a name cannot hold the control character U+%04X",
                           (unsigned)character);
        if (++count > NAME_CHARACTERS)
            return INVALID(error, "a name has at most %d characters", NAME_CHARACTERS);
        visible |= utf8proc_charwidth(character) > 0 &&
                   utf8proc_category(character) != UTF8PROC_CATEGORY_ZS;
    }
    return visible ? 0 : INVALID(error, "a name cannot be empty");
}

void text_add_safely(buffer *out, const char *text, bool keep_lines) {
    while (*text) {
        const char *start = text;
        int32_t character = next_character(&text);
        if (is_harmless(character) || (keep_lines && character == '\n'))
            buffer_append(out, start, (size_t)(text - start));
        else
            buffer_add(out, "?");
    }
}

bool text_is_printable(const char *text, size_t size) {
    size_t length = strnlen(text, size);
    for (size_t i = 0; i < length; i++)
        if (text[i] < ' ' || text[i] > '~')
            return false;
    return length < size;
}

int number_option(const char *name, const char *value, uint64_t least, uint64_t most,
                  uint64_t *number, parlor_error *error) {
    if (parse_number(value, number) && *number >= least && *number <= most)
        return 0;
    return INVALID(error, "--%s must be a whole number from %llu to %llu, not '%.40s'", name,
                   (unsigned long long)least, (unsigned long long)most, value);
}

int text_width(const char *text) {
    int width = 0;
    while (*text) {
        int32_t character = next_character(&text);
        width += character == INVALID_BYTE ? 1 : utf8proc_charwidth(character);
    }
    return width;
}

void text_add_padded(buffer *out, const char *text, int width) {
    int spaces = MAX(abs(width) - text_width(text), 0);
    buffer_print(out, "%*s%s%*s", width < 0 ? spaces : 0, "", text, width < 0 ? 0 : spaces, "");
}

/* ASCII only, whatever the locale: a Turkish one must not turn "RIGHT" into something else. */
void text_lower(char *text) {
    for (; *text; text++)
        if (*text >= 'A' && *text <= 'Z')
            *text = (char)(*text - 'A' + 'a');
}

char *text_trim(char *text) {
    static const char space[] = " \t\r\n";
    text += strspn(text, space);
    for (size_t length = strlen(text); length && strchr(space, text[length - 1]); length--)
        text[length - 1] = '\0';
    return text;
}

bool choice_next(const char **list, char *item, size_t size) {
    if (!*list || !**list)
        return false;
    size_t length = strcspn(*list, "|");
    print_into(item, size, "%.*s", (int)length, *list);
    *list += length + ((*list)[length] == '|');
    return true;
}

bool choice_has(const char *list, const char *word) {
    for (char item[LONGEST_WORD]; choice_next(&list, item, sizeof item);)
        if (strcasecmp(item, word) == 0)
            return true;
    return false;
}

void choice_describe(buffer *out, const char *list) {
    char item[LONGEST_WORD];
    for (bool first = true; choice_next(&list, item, sizeof item); first = false)
        buffer_print(out, "%s%s", first ? "" : *list ? ", " : " or ", item);
}

/* Edits from one word to the other, where swapping two neighbours counts as one. */
static size_t distance(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST_WORD);
    size_t columns = strnlen(b, LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j)
                best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1,
                           cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[rows][columns];
}

void choice_suggest(parlor_error *error, const char *list, const char *word, const char *prefix) {
    char nearest[LONGEST_WORD] = "";
    size_t length = strlen(word);
    size_t least = length < 3 ? 1 : length < 5 ? 2 : 3;
    for (char item[LONGEST_WORD]; choice_next(&list, item, sizeof item);) {
        size_t edits = length >= 3 && strncmp(item, word, length) == 0 ? 1 : distance(word, item);
        if (edits < least) {
            least = edits;
            PRINT(nearest, "%s", item);
        }
    }
    if (*nearest)
        set_error(error, "%s (did you mean %s%s?)", error->message, prefix, nearest);
}

void choice_offer(parlor_error *error, const char *list, const char *word) {
    buffer choices = {0};
    choice_describe(&choices, list);
    choice_suggest(error, list, word, "");
    if (choices.length)
        set_error(error, "%s; choose %s", error->message, buffer_text(&choices));
    buffer_free(&choices);
}
