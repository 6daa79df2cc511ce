/* Opens one shared object and checks its descriptor. */
#ifndef LOADER_LOADER_H
#define LOADER_LOADER_H

#include <parlor/service.h>
#include <uv.h>

/* On success the caller closes `library`. Otherwise the error has the cause, without the path. */
const parlor_plugin *loader_open(const char *path, uv_lib_t *library, parlor_error *error);

/* The commands that a service describes, or NULL: one built for ABI 1.0 has no such field. */
const parlor_command *plugin_commands(const parlor_plugin *service);

#endif
