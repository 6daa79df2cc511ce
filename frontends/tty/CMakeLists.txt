parlor_plugin(tty
              SOURCES canvas.c colour.c controls.c crash.c display.c grid.c keys.c layout.c
                      palette.c scene.c theme.c tty.c
              NEEDS ncursesw)
