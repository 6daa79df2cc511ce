parlor_plugin(replay SOURCES replay.c)
