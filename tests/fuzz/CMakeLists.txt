# Each C file here is a fuzz target. With PARLOR_FUZZ it is linked with libFuzzer; otherwise with a
# main() that replays its corpus, as the test fuzz-NAME.

add_library(fuzz-support STATIC support/fuzz.c support/stage.c)
target_include_directories(fuzz-support PUBLIC . ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzz-support PUBLIC parlor-host)

foreach(name commands boards logs imports settings weights web)
    add_executable(fuzz-${name} ${name}.c)
    target_link_libraries(fuzz-${name} PRIVATE fuzz-support)
    # One level down, like the program, so that the plugins and themes are found the same way.
    set_target_properties(fuzz-${name} PROPERTIES OUTPUT_NAME ${name}
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
    if(PARLOR_FUZZ)
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
        set_target_properties(fuzz-${name} PROPERTIES ENABLE_EXPORTS ON) # plugins report coverage
    else()
        target_sources(fuzz-${name} PRIVATE support/replay.c)
        add_test(NAME fuzz-${name}
                 COMMAND fuzz-${name} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}.pack)
        set_tests_properties(fuzz-${name} PROPERTIES LABELS fuzz TIMEOUT 300)
    endif()
endforeach()

target_sources(fuzz-commands PRIVATE ${PROJECT_SOURCE_DIR}/frontends/tty/terminal/keys.c)
target_include_directories(fuzz-commands PRIVATE ${PROJECT_SOURCE_DIR}/frontends/tty)

set(tuples ${PROJECT_SOURCE_DIR}/plugins/players/tuples)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
target_sources(fuzz-weights PRIVATE ${tuples}/weights.c ${tuples}/table.c ${tuples}/survival/design.c)
target_include_directories(fuzz-weights PRIVATE ${tuples})
target_link_libraries(fuzz-weights PRIVATE PkgConfig::ZLIB)

# The whole command line interface, without its main().
target_link_libraries(fuzz-settings PRIVATE "$<FILTER:$<TARGET_OBJECTS:parlor>,EXCLUDE,/main\\.c>")
add_dependencies(fuzz-settings parlor)

# Only libFuzzer can link it, but every build compiles it so that it cannot rot.
add_library(fuzz-mutator OBJECT support/mutate_json.c)
target_link_libraries(fuzz-mutator PRIVATE fuzz-support)

if(PARLOR_FUZZ)
    target_link_libraries(fuzz-logs PRIVATE fuzz-mutator)
    # Searches compare a great deal and parse nothing.
    foreach(searcher tuples minimax mcts tictactoe)
        target_compile_options(plugin-${searcher} PRIVATE -fno-sanitize-coverage=trace-cmp)
    endforeach()
endif()
