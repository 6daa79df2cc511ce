parlor_plugin(spectator SOURCES channel.c connection.c outbox.c spectator.c sweep.c)
