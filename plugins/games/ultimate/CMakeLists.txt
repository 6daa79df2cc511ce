parlor_plugin(ultimate SOURCES game.c board.c notation.c opponents.c reasons.c search.c playout.c)
