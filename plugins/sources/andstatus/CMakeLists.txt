parlor_plugin(andstatus SOURCES andstatus.c)
