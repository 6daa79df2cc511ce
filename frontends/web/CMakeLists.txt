set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page.c)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
add_custom_command(OUTPUT ${embedded}
                   COMMAND ${CMAKE_COMMAND} -DPAGE=${page} "-DFILES=${page_files}"
                           -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
                   DEPENDS embed.cmake ${page_files}
                   COMMENT "Embedding the page" VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c basic/*.c http/*.c socket/*.c)
parlor_plugin(web SOURCES ${sources} ${embedded} NEEDS libwebsockets libmd)

if(TARGET plugin-web)
    target_include_directories(plugin-web PRIVATE .)
    # libwebsockets brings in OpenSSL, which cannot be unloaded cleanly.
    target_link_options(plugin-web PRIVATE LINKER:-z,nodelete)
endif()
