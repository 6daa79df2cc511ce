parlor_plugin(tty
              SOURCES canvas.c colour.c controls.c crash.c display.c grid.c keys.c layout.c
                      palette.c scene.c theme.c tty.c
              NEEDS ncursesw)

# ncurses keeps caches that nothing can free, so unloading it would leak them.
if(TARGET plugin-tty)
    target_link_options(plugin-tty PRIVATE LINKER:-z,nodelete)
endif()
