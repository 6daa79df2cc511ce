/* Text as editors and other programs save it. */
#ifndef KIT_ENCODING_H
#define KIT_ENCODING_H

#include "kit/base/buffer.h"

/* Appends UTF-16 as UTF-8, and other bytes as they are, without any byte-order mark. Returns false
 * if it is UTF-16 that breaks off, after appending what comes before. */
bool encoding_decode(buffer *text, const char *bytes, size_t length);

#endif
