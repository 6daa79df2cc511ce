cmake_minimum_required(VERSION 3.21)
project(parlor VERSION 1.1.0 LANGUAGES C
        DESCRIPTION "2048 and tic-tac-toe to play, watch and replay")

option(PARLOR_TESTS "Build the tests and benchmarks" OFF)
option(PARLOR_FUZZ "Build the fuzz targets with libFuzzer, which needs clang" OFF)
option(PARLOR_WERROR "Treat warnings as errors" OFF)
set(PARLOR_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(core/cmake/Settings.cmake)
include(core/cmake/Plugins.cmake)

add_subdirectory(core)
parlor_add_plugins_below(frontends plugins/games plugins/players plugins/sources plugins)
include(core/cmake/Install.cmake)
include(core/cmake/Package.cmake)

if(PARLOR_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(PARLOR_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
