set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page.c)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
add_custom_command(OUTPUT ${embedded}
                   COMMAND ${CMAKE_COMMAND} -DPAGE=${page} "-DFILES=${page_files}"
                           -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
                   DEPENDS embed.cmake ${page_files}
                   COMMENT "Embedding the page" VERBATIM)

parlor_plugin(web
              SOURCES web.c server.c routes.c ${embedded}
                      http/files.c http/head.c http/listener.c http/origin_check.c
                      http/response.c http/theme_css.c
                      socket/frame.c socket/lobby.c socket/position.c socket/room.c
                      socket/summary.c socket/tab.c socket/tabs.c socket/upload.c
                      basic/cookies.c basic/news.c basic/html.c basic/page.c basic/position_field.c
                      basic/sessions.c basic/tickets.c
              NEEDS libwebsockets libmd)

if(TARGET plugin-web)
    target_include_directories(plugin-web PRIVATE .)
    # libwebsockets brings in OpenSSL, which cannot be unloaded cleanly.
    target_link_options(plugin-web PRIVATE LINKER:-z,nodelete)
endif()
