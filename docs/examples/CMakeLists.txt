cmake_minimum_required(VERSION 3.21)
project(parlor-examples LANGUAGES C)

find_package(Parlor 1.1 REQUIRED)

foreach(name commentary connect4 quarters wary)
    add_library(${name} MODULE ${name}.c)
    set_target_properties(${name} PROPERTIES PREFIX "")
    target_link_libraries(${name} PRIVATE Parlor::plugin)
endforeach()
