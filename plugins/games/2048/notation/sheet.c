#include "notation/sheet.h"

#include "board.h"
#include "notation/prose.h"

#include "kit/base/common.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char OPENERS[] = "[({";
static const char CLOSERS[] = "])}";
static const char WORD_ENDS[] = "[({])}/\n,;|\t \"'";

typedef struct cutter {
    sheet *sheet;
    size_t first;   /* field of the row being cut */
    bool filled;    /* there has been a word since the last separator */
    char separator; /* the row's last, or NUL */
    bool has_semicolons;
} cutter;

static void add_field(sheet *s, const char *text, size_t length) {
    s->fields = mem_grow(s->fields, &s->field_capacity, s->field_count, sizeof *s->fields);
    s->fields[s->field_count++] = (field){text, length};
}

static void end_row(cutter *c) {
    sheet *s = c->sheet;
    if (c->separator && !c->filled)
        add_field(s, "", 0);
    if (s->field_count > c->first) {
        s->rows = mem_grow(s->rows, &s->row_capacity, s->row_count, sizeof *s->rows);
        s->rows[s->row_count++] = (sheet_row){c->first, s->field_count - c->first};
    }
    *c = (cutter){.sheet = s, .first = s->field_count};
}

/* A semicolon after several cells without one ends the row, as in "2 0 0; 0 4 0; 0 0 8". */
static void separate(cutter *c, char separator) {
    if (separator == ';' && !c->has_semicolons && c->filled &&
        c->sheet->field_count - c->first >= SMALLEST_SIZE) {
        end_row(c);
        return;
    }
    if (!c->filled)
        add_field(c->sheet, "", 0);
    c->filled = false;
    c->separator = separator;
    c->has_semicolons |= separator == ';';
}

static size_t word_length(const char *text) {
    if (strncasecmp(text, "n/a", 3) == 0)
        return 3;
    return failed_cell(text) ? failed_cell(text) : strcspn(text, WORD_ENDS);
}

/* Tabs only indent a line that has other separators. */
static const char *cut_line(cutter *c, const char *at, const char *end) {
    char *line = str_format("%.*s", (int)(end - at), at);
    bool tabbed = !strpbrk(line, ",;|[]") && (line[strspn(line, " \t")] || !strchr(line, ' '));
    free(line);
    while (at < end) {
        size_t length = word_length(at);
        if (length) {
            add_field(c->sheet, at, length);
            c->filled = true;
        } else if (*at == '/' || strchr(CLOSERS, *at)) {
            end_row(c);
            if (*at != '/')
                length = 1 + strspn(at + 1, " \t,;");
        } else if (strchr(OPENERS, *at) && !c->filled && c->sheet->field_count == c->first + 1 &&
                   !c->sheet->fields[c->first].length) {
            c->sheet->field_count--; /* the comma between two lists began this line */
            c->separator = '\0';
        } else if (strchr(",;|", *at) || (*at == '\t' && tabbed)) {
            separate(c, *at);
        }
        at += MAX(length, 1);
    }
    end_row(c);
    return *end ? end + 1 : end;
}

static bool is_framed(const char *text) {
    bool any = false;
    while (*(text += strspn(text, " \t\n"))) {
        size_t length = strcspn(text, "\n");
        const char *last = text + length - 1;
        while (*last == ' ' || *last == '\t')
            last--;
        if (*text != '|' || *last != '|' || last == text || strcspn(text, "/])}\n") < length)
            return false;
        any = true;
        text += length;
    }
    return any;
}

void sheet_cut(sheet *s, const char *text) {
    cutter c = {.sheet = s};
    s->framed = is_framed(text);
    while (*text)
        text = cut_line(&c, text, text + strcspn(text, "\n"));
    for (size_t row = 0; s->framed && row < s->row_count; row++) {
        if (s->rows[row].count > 2) {
            s->rows[row].first++;
            s->rows[row].count -= 2;
        }
    }
}

void sheet_free(sheet *s) {
    free(s->fields);
    free(s->rows);
}
