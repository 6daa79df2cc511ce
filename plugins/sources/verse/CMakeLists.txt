parlor_plugin(2048verse SOURCES verse.c)
