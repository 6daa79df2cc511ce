parlor_plugin(scores
              SOURCES backlog.c database.c fields.c folder.c notes.c ownership.c queries.c
                      retention.c rows.c scanner.c schema.c scores.c
              NEEDS sqlite3)
