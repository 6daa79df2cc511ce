parlor_plugin(logger SOURCES budget.c history.c journal.c logger.c)
