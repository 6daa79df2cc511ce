file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
parlor_plugin(2048 SOURCES ${sources})
target_include_directories(plugin-2048 PRIVATE .)
