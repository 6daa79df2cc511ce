/* Writes to standard error from a thread of its own. It may be a slow file, or a terminal or a pipe
 * that nobody reads, and other processes share it, so it cannot be made non-blocking. */
#ifndef HOST_STANDARD_ERROR_H
#define HOST_STANDARD_ERROR_H

/* Never waits. While too much is unwritten, lines are dropped, and counted in a later one. */
void standard_error_add(const char *lines);

/* Waits for all to be written, unless it stops being read. */
void standard_error_flush(void);

#endif
