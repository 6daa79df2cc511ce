parlor_plugin(logger SOURCES journal.c logfile.c logger.c)
