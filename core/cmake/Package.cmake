# `cpack` in the build folder makes a .deb.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Parlor authors <parlor@localhost>"
    CACHE STRING "Who answers for the package")
set(CPACK_PACKAGE_DESCRIPTION
    "Parlor plays board games in a terminal, in a browser, over TCP or on a pipe.
It logs each game, replays and reviews logs, hosts tables for online play and
referees bots. Games, players and frontends are plugins, and the headers for
writing more are included.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Debian.cmake)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc) # "games" would call for /usr/games
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# dpkg-shlibdeps sees only what is linked, not what is opened at run time.
set(opened_later)
if(TARGET plugin-web)
    list(APPEND opened_later libwebsockets-evlib-uv)
endif()
if(TARGET plugin-websocket)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
endif()
if(TARGET plugin-tty)
    list(APPEND opened_later "ncurses-base (>= 6.1)")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS ncurses-term)
endif()
list(JOIN opened_later ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
