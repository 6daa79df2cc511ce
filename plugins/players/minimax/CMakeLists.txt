parlor_plugin(minimax SOURCES minimax.c)
