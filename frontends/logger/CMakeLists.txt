parlor_plugin(logger SOURCES history.c journal.c logfile.c logger.c)
