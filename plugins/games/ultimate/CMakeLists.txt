parlor_plugin(ultimate SOURCES game.c board.c notation.c opponents.c search.c playout.c)
