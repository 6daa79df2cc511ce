parlor_plugin(plain SOURCES plain.c)
