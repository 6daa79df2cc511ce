# Plugins get an include folder that holds the kit and nothing else of core/.
set(kit_only ${CMAKE_CURRENT_BINARY_DIR}/kit-only)
file(MAKE_DIRECTORY ${kit_only})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/kit ${kit_only}/kit SYMBOLIC)

file(GLOB kit_sources CONFIGURE_DEPENDS kit/base/*.c kit/disk/*.c kit/io/*.c kit/rules/*.c
     kit/present/*.c kit/teaching/*.c)
add_library(parlor-kit STATIC ${kit_sources})
target_include_directories(parlor-kit PUBLIC include ${kit_only})
target_link_libraries(parlor-kit PUBLIC PkgConfig::UV PkgConfig::JANSSON PkgConfig::UTF8PROC
                      PkgConfig::INIH m)

# Only plugins that need SQLite get this part.
pkg_check_modules(SQLITE QUIET IMPORTED_TARGET sqlite3)
if(SQLITE_FOUND)
    add_library(parlor-sql STATIC kit/sql/copying.c kit/sql/statements.c)
    target_link_libraries(parlor-sql PUBLIC parlor-kit PkgConfig::SQLITE)
endif()

file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS loader/*.c match/*.c protocol/*.c host/*.c
     arena/*.c checks/*.c)
add_library(parlor-host STATIC ${host_sources})
target_include_directories(parlor-host PUBLIC .)
target_link_libraries(parlor-host PUBLIC parlor-kit PkgConfig::MD ${CMAKE_DL_LIBS} m)
target_compile_definitions(parlor-host PRIVATE PARLOR_PLUGIN_DIR="${PARLOR_PLUGIN_DIR}"
                           PARLOR_SHARE_DIR="${PARLOR_SHARE_DIR}")

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(parlor main.c ${cli_sources})
target_link_libraries(parlor PRIVATE parlor-host)
set_target_properties(parlor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

install(TARGETS parlor RUNTIME DESTINATION bin)
install(DIRECTORY include/parlor DESTINATION include)
