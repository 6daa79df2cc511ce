parlor_plugin(tty
              SOURCES canvas.c colour.c controls.c crash.c display.c grid.c keys.c layout.c
                      palette.c scene.c tty.c
              NEEDS ncursesw SHARE themes)

# ncurses keeps caches that nothing can free, so unloading it would leak them.
if(TARGET plugin-tty)
    target_link_options(plugin-tty PRIVATE LINKER:-z,nodelete)
endif()
