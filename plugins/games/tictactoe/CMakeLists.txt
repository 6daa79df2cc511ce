parlor_plugin(tictactoe SOURCES game.c reasons.c)
