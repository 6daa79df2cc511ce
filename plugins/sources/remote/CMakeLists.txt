parlor_plugin(remote SOURCES exchange.c link.c remote.c)
