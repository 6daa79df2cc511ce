parlor_plugin(random SOURCES random.c)
