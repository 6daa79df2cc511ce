file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
parlor_plugin(tty SOURCES ${sources} NEEDS ncursesw SHARE themes)

if(TARGET plugin-tty)
    target_include_directories(plugin-tty PRIVATE .)
    # ncurses keeps caches that nothing can free, so unloading it would leak them.
    target_link_options(plugin-tty PRIVATE LINKER:-z,nodelete)
endif()
