parlor_plugin(2048 SOURCES board.c game.c parse.c)
