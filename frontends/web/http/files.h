/* The page's own files, and how long a browser may keep them. */
#ifndef WEB_FILES_H
#define WEB_FILES_H

#include "server.h"

/* Answers with the file at `path`, or refuses. */
void files_send(connection *c, const char *path);

#endif
