parlor_plugin(scores SOURCES database.c report.c scores.c store.c NEEDS sqlite3)
