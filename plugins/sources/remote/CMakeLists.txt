# Two plugins that differ only in their wire, so that a plain socket needs no TLS library.
add_library(remote-common OBJECT account.c errand.c exchange.c hearing.c keyring.c opening.c place.c
            relay.c remote.c session.c ticket.c unknown_key.c waiting.c words.c link/link.c
            link/site.c)
target_include_directories(remote-common PRIVATE .)
target_link_libraries(remote-common PRIVATE parlor-kit PkgConfig::MD)

parlor_plugin(remote SOURCES remote_plugin.c link/tcp_wire.c $<TARGET_OBJECTS:remote-common>
              NEEDS libmd)
target_include_directories(plugin-remote PRIVATE .)

parlor_plugin(websocket SELDOM
              SOURCES websocket_plugin.c link/trust.c link/web_wire.c
                      $<TARGET_OBJECTS:remote-common>
              NEEDS libwebsockets openssl libmd)

if(TARGET plugin-websocket)
    target_include_directories(plugin-websocket PRIVATE .)
    # OpenSSL cannot be unloaded cleanly.
    target_link_options(plugin-websocket PRIVATE LINKER:-z,nodelete)
endif()
