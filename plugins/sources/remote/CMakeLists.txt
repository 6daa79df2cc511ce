parlor_plugin(remote SOURCES link.c remote.c)
