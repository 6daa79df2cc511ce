# Each file in unit/ and e2e/ is one Check program and one CTest test, named like unit-lines.
# Each file in bench/ is a benchmark program.

pkg_check_modules(TESTING REQUIRED IMPORTED_TARGET check vterm sqlite3)

string(COMPARE EQUAL "${PARLOR_SANITIZE}" thread under_tsan)
string(COMPARE NOTEQUAL "${PARLOR_SANITIZE}" "" sanitized)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support_sources})
target_include_directories(test-support PUBLIC .)
target_link_libraries(test-support PUBLIC parlor-host parlor-sql PkgConfig::TESTING)
target_compile_definitions(test-support PUBLIC
    PARLOR_PROGRAM="$<TARGET_FILE:parlor>"
    PARLOR_PLUGINS="${PROJECT_BINARY_DIR}/${PARLOR_PLUGIN_DIR}"
    PARLOR_TEST_PLUGINS="${CMAKE_CURRENT_BINARY_DIR}/plugins"
    PARLOR_BUILD="${PROJECT_BINARY_DIR}"
    PARLOR_SANITIZE="${PARLOR_SANITIZE}"
    PARLOR_SANITIZED=$<BOOL:${sanitized}>
    PARLOR_TSAN=$<BOOL:${under_tsan}>
    PARLOR_SOURCE="${PROJECT_SOURCE_DIR}"
    PARLOR_CMAKE="${CMAKE_COMMAND}")

# All that is built for ThreadSanitizer: opponents, hints, autoplay, arena, training and storage.
set(threaded e2e-tictactoe e2e-coach e2e-arena e2e-scores e2e-train
             e2e-chaos e2e-logger e2e-resume e2e-faults_disk e2e-site
             e2e-accounts e2e-ratings e2e-races e2e-stats e2e-drills e2e-own_bot e2e-tournaments)

# The latest libraries make no difference to these, which calculate, draw, wait or use PostgreSQL.
set(same_on_latest "^unit-|^e2e-(abi|exact|train|coach|chaos|vanishing|soak|tty_.*|site.*)$")

# Benchmarks and the check of the layers gain nothing from a sanitizer or another compiler.
if(PARLOR_SANITIZE OR CMAKE_TOOLCHAIN_FILE)
    set(is_variant ON)
endif()

foreach(kind unit e2e bench)
    file(GLOB sources CONFIGURE_DEPENDS ${kind}/*.c)
    foreach(source IN LISTS sources)
        get_filename_component(stem ${source} NAME_WE)
        set(name ${kind}-${stem})
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE test-support)
        if(NOT kind STREQUAL bench) # a test's own code takes longer to optimise than to run
            target_compile_options(${name} PRIVATE -Og -g1)
        endif()
        if((under_tsan AND NOT name IN_LIST threaded) OR (is_variant AND name MATCHES "^bench-|-layers$")
           OR (CMAKE_TOOLCHAIN_FILE AND name MATCHES "${same_on_latest}"))
            set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
        elseif(NOT kind STREQUAL bench)
            add_test(NAME ${name} COMMAND ${name})
            set_tests_properties(${name} PROPERTIES LABELS ${kind} TIMEOUT 300)
        endif()
    endforeach()
endforeach()

# The tests of what a host stores run once more, as site-NAME, with PostgreSQL in place of its files.
if(NOT is_variant)
    foreach(stem accounts ratings daily fair_results join_accounts)
        add_test(NAME site-${stem} COMMAND e2e-${stem})
        set_tests_properties(site-${stem} PROPERTIES LABELS e2e TIMEOUT 300
                             ENVIRONMENT PARLOR_TEST_SITE=1)
    endforeach()
endif()

# Each browser/*.test.js drives Chromium or Firefox, with the packages that tests/run installs.
file(GLOB scripts CONFIGURE_DEPENDS browser/*.test.js)
foreach(script IN LISTS scripts)
    get_filename_component(stem ${script} NAME_WE)
    add_test(NAME browser-${stem}
             COMMAND ${CMAKE_COMMAND} -E env PARLOR=$<TARGET_FILE:parlor> node ${script})
    set_tests_properties(browser-${stem} PROPERTIES LABELS browser TIMEOUT 600 PROCESSORS 2)
endforeach()

# These make builds of their own, so a sanitizer would add nothing. They are long: start them first.
if(NOT PARLOR_SANITIZE)
    foreach(name packages bare)
        add_test(NAME e2e-release-${name}
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/e2e/release.sh ${PROJECT_SOURCE_DIR} ${name})
        set_tests_properties(e2e-release-${name} PROPERTIES LABELS e2e TIMEOUT 600 COST 100
                             PROCESSORS 2 ENVIRONMENT CC=${CMAKE_C_COMPILER})
    endforeach()
endif()

# Plugins that only tests load, from the folder PARLOR_TEST_PLUGINS.
file(GLOB sources CONFIGURE_DEPENDS support/plugins/*.c)
foreach(source IN LISTS sources)
    get_filename_component(stem ${source} NAME_WE)
    add_library(test-plugin-${stem} MODULE ${source})
    target_link_libraries(test-plugin-${stem} PRIVATE parlor-kit)
    set_target_properties(test-plugin-${stem} PROPERTIES PREFIX "" OUTPUT_NAME ${stem}
                          LIBRARY_OUTPUT_DIRECTORY plugins)
endforeach()

# These look inside the 2048 players, which a plugin's own interface does not allow.
set(tuples ${PROJECT_SOURCE_DIR}/plugins/players/tuples)
target_sources(unit-tuples PRIVATE ${tuples}/bitboard.c ${tuples}/points/network.c)
target_sources(unit-survival PRIVATE ${tuples}/bitboard.c ${tuples}/table.c ${tuples}/survival/design.c
               ${tuples}/survival/features.c ${tuples}/survival/learn.c ${tuples}/survival/network.c
               ${tuples}/survival/starts.c)
target_sources(bench-coach PRIVATE ${tuples}/bitboard.c)
foreach(name unit-tuples unit-survival bench-coach)
    target_include_directories(${name} PRIVATE ${tuples})
endforeach()

# This one counts the playouts of two searches.
set(ultimate ${PROJECT_SOURCE_DIR}/plugins/games/ultimate)
target_sources(bench-opponents PRIVATE ${ultimate}/board.c ${ultimate}/playout.c ${ultimate}/search.c
               ${PROJECT_SOURCE_DIR}/plugins/players/mcts/tree.c)

# The learning environment is built by pip, and here for its test.
file(GLOB gym CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/frontends/gym/native/*.c)
add_library(gym STATIC ${gym})
target_include_directories(gym PUBLIC ${PROJECT_SOURCE_DIR}/frontends/gym/native)
target_link_libraries(unit-property_gym PRIVATE gym)
set_target_properties(gym PROPERTIES EXCLUDE_FROM_ALL ON)

# And these inside the club's store.
set(club ${PROJECT_SOURCE_DIR}/plugins/club)
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
set(club_store games/plays games/ratings games/glicko games/leaders people/names people/likeness
               exclusions uptime task schema store)
list(TRANSFORM club_store REPLACE ".+" "${club}/store/\\0.c")
add_library(club-store STATIC EXCLUDE_FROM_ALL ${club_store})
target_include_directories(club-store PUBLIC ${club})
target_link_libraries(club-store PUBLIC parlor-host parlor-sql PkgConfig::ICU)
foreach(name unit-ratings unit-leaders bench-club)
    target_link_libraries(${name} PRIVATE club-store)
endforeach()

# This has the club's own code take a year of games, without the host's care for each batch.
set(scores ${PROJECT_SOURCE_DIR}/plugins/scores)
target_sources(bench-club PRIVATE ${scores}/queries.c ${scores}/fields.c)
target_include_directories(bench-club PRIVATE ${scores})

# Tests build these themselves, as outsiders would. Here they get the project's warnings.
file(GLOB outside CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.c releases/*/plugins/*.c)
add_library(outside-plugins OBJECT ${outside})
target_include_directories(outside-plugins PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
# A released plugin cannot name the fields that structs have gained since.
target_compile_options(outside-plugins PRIVATE -Wno-missing-field-initializers)

add_subdirectory(fuzz)
