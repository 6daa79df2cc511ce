parlor_plugin(spectator SOURCES channel.c connection.c spectator.c)
