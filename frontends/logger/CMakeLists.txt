parlor_plugin(logger SOURCES disk.c logger.c reserve.c syncer.c writer.c)
