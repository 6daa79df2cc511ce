parlor_plugin(progress
              SOURCES backlog.c cards.c drills.c games.c progress.c store.c summary.c tally.c tasks.c
                      worker.c
              NEEDS sqlite3)
