#include "notation/prose.h"

#include "board.h"
#include "notation/code.h"

#include "kit/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char GAPS[] = ",; \t|[]\"'";
static const char NUMERALS[] = "0123456789";

typedef struct tally {
    int all;
    int tiles;
    int words;
    int ornaments; /* punctuation that is no cell */
} tally;

size_t failed_cell(const char *text) {
    if (*text != '#')
        return 0;
    if (strncmp(text, "#N/A", 4) == 0)
        return 4;
    size_t end = 1 + strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return end > 1 && (text[end] == '!' || text[end] == '?') ? end + 1 : 0;
}

static bool has_letters(const char *word) {
    for (; *word; word++)
        if (isalpha((unsigned char)*word) || (*word & 0x80))
            return true;
    return false;
}

static bool is_scientific(const char *word) {
    return isdigit((unsigned char)*word) && !word[strspn(word, "0123456789.eE+")];
}

static tally tally_of(const char *line) {
    char *copy = str_copy(line);
    tally t = {0};
    char *rest = copy;
    for (char *word; (word = strtok_r(rest, GAPS, &rest)); t.all++) {
        if (failed_cell(word) || choice_has("null|none", word) ||
            rank_parse(word, HIGHEST_GIVEN_RANK) >= 0)
            t.tiles++;
        else if (has_letters(word))
            t.words += !is_scientific(word) && !code_is_sound(word);
        else if (!strpbrk(word, NUMERALS))
            t.ornaments += word[1] || !strchr(".-_", *word);
    }
    free(copy);
    return t;
}

static void blank(char *from, const char *to) {
    memset(from, ' ', (size_t)(to - from));
}

static void erase_comment(char *line) {
    char *at = line;
    if (strncmp(line + strspn(line, " "), "//", 2) != 0)
        while (*at && (*at != '#' || failed_cell(at)))
            at += MAX(failed_cell(at), 1);
    blank(at, at + strlen(at));
}

/* As in "board = np.array([" and "], dtype=int32)". */
static void erase_program_text(char *line) {
    char *first = strchr(line, '[');
    char *before = first;
    while (before && before > line && before[-1] == ' ')
        before--;
    if (before && before > line && strchr("(=", before[-1]) &&
        !memchr(line, ']', (size_t)(first - line)))
        blank(line, first);
    char *last = strrchr(line, ']');
    if (last && strchr(last, ')'))
        blank(last + 1, strrchr(last, ')') + 1);
}

/* A lone dash is a rule too; several, set apart, are empty cells. */
static bool is_rule(const char *line, tally t) {
    return !strpbrk(line, NUMERALS) && !has_letters(line) && !strpbrk(line, "[]") &&
           (t.ornaments || (t.all == 1 && !strpbrk(line, ",;|\t")));
}

/* A title has a word in it. A row with a slip in it is told apart by being mostly tiles. */
static bool is_title(tally t, int width) {
    return t.words > 0 && t.tiles < width - 1;
}

static char *next_line(char *line) {
    return line + strlen(line) + 1;
}

/* Returns the number of values in the longest row that has no words. */
static int erase_ornaments(char *text, const char *end) {
    int width = 0;
    bool under_heading = false; /* of a Markdown table, whose rule may have single dashes */
    for (char *line = text; line < end; line = next_line(line)) {
        erase_comment(line);
        erase_program_text(line);
        tally t = tally_of(line);
        if (is_rule(line, t) || (under_heading && t.all && !line[strspn(line, "|- ")]))
            blank(line, line + strlen(line));
        else if (!t.words)
            width = MAX(width, t.all);
        under_heading = t.words && t.words == t.all && strchr(line, '|');
    }
    return width;
}

static void erase_titles(char *text, const char *end, int width, char title[TITLE_SHOWN]) {
    const char *first = NULL, *last = NULL;
    for (char *line = text; line < end; line = next_line(line)) {
        tally t = tally_of(line);
        if (t.all && !is_title(t, width)) {
            first = first ? first : line;
            last = line;
        }
    }
    for (char *line = text; first && line < end; line = next_line(line)) {
        if ((line >= first && line <= last) || !tally_of(line).all)
            continue;
        if (line < first || !*title)
            print_into(title, TITLE_SHOWN, "%s", line + strspn(line, " "));
        blank(line, line + strlen(line));
    }
}

void prose_blank(char *text, char title[TITLE_SHOWN]) {
    char *end = text + strlen(text);
    *title = '\0';
    for (char *at = text; (at = strchr(at, '\n')); at++)
        *at = '\0';
    int width = erase_ornaments(text, end);
    erase_titles(text, end, CLAMP(width, SMALLEST_SIZE, LARGEST_SIZE), title);
    for (char *at = text; at < end; at++)
        if (!*at)
            *at = '\n';
}
