parlor_plugin(scores SOURCES database.c memo.c scores.c store.c NEEDS sqlite3)
