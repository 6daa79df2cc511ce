parlor_plugin(mcts SOURCES mcts.c proof.c tree.c)
