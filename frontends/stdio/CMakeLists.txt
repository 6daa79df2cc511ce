parlor_plugin(stdio SOURCES stdio.c)
