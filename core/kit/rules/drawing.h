/* Boards as other programs draw them, and as editors and chats pass them on. */
#ifndef KIT_DRAWING_H
#define KIT_DRAWING_H

/* Changes, in place, box characters to '|', '+' and '=', typographic spaces, dashes, dots and
 * quotes to plain ones, and every kind of line ending to a newline. */
void drawing_to_ascii(char *text);

#endif
