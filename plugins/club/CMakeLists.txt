file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
parlor_plugin(club SELDOM SOURCES ${sources} NEEDS sqlite3 icu-i18n icu-uc libqrencode libmd)
if(TARGET plugin-club)
    target_include_directories(plugin-club PRIVATE .)
    # ICU keeps its tables for as long as the process lives.
    target_link_options(plugin-club PRIVATE LINKER:-z,nodelete)
endif()
