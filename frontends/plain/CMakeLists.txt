parlor_plugin(plain SOURCES news.c plain.c)
