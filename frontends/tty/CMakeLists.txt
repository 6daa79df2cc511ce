parlor_plugin(tty
              SOURCES abilities.c bindings.c canvas.c chooser.c coach.c colour.c controls.c counsel.c
                      crash.c cursor.c display.c grid.c hints.c history.c keys.c layout.c list.c lobby.c
                      menu.c motion.c palette.c panel.c piece.c report.c scene.c timeline.c tty.c
              NEEDS ncursesw SHARE themes)

# ncurses keeps caches that nothing can free, so unloading it would leak them.
if(TARGET plugin-tty)
    target_link_options(plugin-tty PRIVATE LINKER:-z,nodelete)
endif()
