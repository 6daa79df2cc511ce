/* Text from users and other hosts: checking it, making it safe to show, and matching it. */
#ifndef KIT_TEXT_H
#define KIT_TEXT_H

#include "kit/base/buffer.h"

enum { NAME_CHARACTERS = 32 };

/* Returns 0 if `name` may be a player's name, else PARLOR_EINVAL. */
int name_check(const char *name, parlor_error *error);

/* Appends `text` with '?' for each invalid byte, control character or direction override.
 * Newlines pass if `keep_lines`. */
void text_add_safely(buffer *out, const char *text, bool keep_lines);

/* Whether `text` is printable ASCII, and ends within `size` bytes. */
bool text_is_printable(const char *text, size_t size);

/* Reads a numeric option. Returns 0, or PARLOR_EINVAL with the range in the error. */
int number_option(const char *name, const char *value, uint64_t least, uint64_t most,
                  uint64_t *number, parlor_error *error);

/* Terminal columns. */
int text_width(const char *text);

/* Appends `text` and spaces up to `width` columns; a negative width pads on the left. */
void text_add_padded(buffer *out, const char *text, int width);

void text_lower(char *text);

/* Cuts white space off both ends, in place. */
char *text_trim(char *text);

/* Steps through a list like "a|b|c": copies the next item and moves `*list` past it. */
bool choice_next(const char **list, char *item, size_t size);

/* Whether `word` is in such a list, in any letter case. */
bool choice_has(const char *list, const char *word);

/* Appends the list as "a, b or c". */
void choice_describe(buffer *out, const char *list);

/* Adds " (did you mean PREFIXitem?)" to an error if `word` looks like a slip for an item. */
void choice_suggest(parlor_error *error, const char *list, const char *word, const char *prefix);

/* The same without a prefix, and then "; choose a, b or c" unless the list is empty. */
void choice_offer(parlor_error *error, const char *list, const char *word);

#endif
