parlor_plugin(scores SOURCES database.c scores.c store.c NEEDS sqlite3)
