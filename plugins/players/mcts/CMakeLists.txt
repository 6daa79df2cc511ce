parlor_plugin(mcts SOURCES mcts.c)
