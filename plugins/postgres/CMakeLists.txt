# The schema is kept as SQL, and compiled in as its bytes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sql/tables.sql sql/hosts.sql sql/games.sql)
set(schema "")
foreach(part tables hosts games)
    file(READ sql/${part}.sql digits HEX)
    string(APPEND schema ${digits})
endforeach()
string(REGEX REPLACE ".." "0x\\0," schema ${schema})
file(CONFIGURE OUTPUT version_1.inc CONTENT "${schema}0\n")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
parlor_plugin(postgres SELDOM SOURCES ${sources} NEEDS libpq)
if(TARGET plugin-postgres)
    target_include_directories(plugin-postgres PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
    # The libraries behind libpq keep memory and exit handlers for as long as the process lives.
    target_link_options(plugin-postgres PRIVATE LINKER:-z,nodelete)
endif()
