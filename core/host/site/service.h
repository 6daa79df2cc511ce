/* The site runs as a service that is built in, after its keeper and before the club. */
#ifndef HOST_SITE_SERVICE_H
#define HOST_SITE_SERVICE_H

#include <parlor/plugin.h>

extern const parlor_plugin site_plugin;

#endif
