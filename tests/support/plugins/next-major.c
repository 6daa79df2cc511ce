/* A plugin from the next major version of the ABI. */
#include <parlor/plugin.h>

const parlor_plugin parlor_plugin_entry = {.abi_major = PARLOR_ABI_MAJOR + 1,
                                           .size = sizeof(parlor_plugin),
                                           .kind = PARLOR_SERVICE,
                                           .name = "next-major"};
