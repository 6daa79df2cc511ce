parlor_plugin(remote SOURCES exchange.c link.c opening.c place.c remote.c ticket.c)
