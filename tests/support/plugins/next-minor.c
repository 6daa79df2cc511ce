/* A plugin that may call on things which this host does not have yet. */
#include <parlor/plugin.h>

const parlor_plugin parlor_plugin_entry = {.abi_major = PARLOR_ABI_MAJOR,
                                           .abi_minor = PARLOR_ABI_MINOR + 1,
                                           .size = sizeof(parlor_plugin),
                                           .kind = PARLOR_SERVICE,
                                           .name = "next-minor"};
