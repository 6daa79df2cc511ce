# parlor_plugin(NAME SOURCES file... [NEEDS pkg-config-module...] [SHARE folder...] [SELDOM])
#
# Builds NAME.so as the target plugin-NAME. It sees only <parlor/...>, "kit/..." and its own folder,
# and every symbol must resolve when it is linked. If a module in NEEDS is missing, the plugin is
# skipped with a notice. SHARE folders are installed under share/parlor even then, as other plugins
# may read them. SELDOM marks a service that is not loaded just to see what it is.
function(parlor_plugin name)
    cmake_parse_arguments(ARG "SELDOM" "" "SOURCES;NEEDS;SHARE" ${ARGN})
    foreach(folder IN LISTS ARG_SHARE)
        get_filename_component(leaf ${folder} NAME)
        file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${PARLOR_SHARE_DIR})
        file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder}
             ${PROJECT_BINARY_DIR}/${PARLOR_SHARE_DIR}/${leaf} SYMBOLIC)
        install(DIRECTORY ${folder} DESTINATION ${PARLOR_SHARE_DIR})
    endforeach()

    set(libraries parlor-kit)
    foreach(module IN LISTS ARG_NEEDS)
        pkg_check_modules(NEED_${module} QUIET IMPORTED_TARGET ${module})
        if(NOT NEED_${module}_FOUND)
            message(NOTICE "Skipping the ${name} plugin: ${module} was not found")
            return()
        endif()
        list(APPEND libraries PkgConfig::NEED_${module})
        if(module STREQUAL sqlite3)
            list(APPEND libraries parlor-sql)
        endif()
    endforeach()

    add_library(plugin-${name} MODULE ${ARG_SOURCES})
    target_link_libraries(plugin-${name} PRIVATE ${libraries} m)
    set_target_properties(plugin-${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PARLOR_PLUGIN_DIR})
    # Clang leaves a sanitizer's symbols to the executable.
    if(NOT PARLOR_SANITIZE)
        target_link_options(plugin-${name} PRIVATE LINKER:--no-undefined)
    endif()
    install(TARGETS plugin-${name} LIBRARY DESTINATION ${PARLOR_PLUGIN_DIR})
    if(ARG_SELDOM)
        set(mark ${PROJECT_BINARY_DIR}/${PARLOR_PLUGIN_DIR}/${name}.seldom)
        file(WRITE ${mark} "${name}.so is a service that is loaded only when it is needed.\n")
        install(FILES ${mark} DESTINATION ${PARLOR_PLUGIN_DIR})
    endif()
    set_property(GLOBAL APPEND PROPERTY PARLOR_PLUGINS plugin-${name})
    parlor_forbid_reaching_out(${name})
endfunction()

# The include path hides the host and the other plugins; only "../" could get around it.
function(parlor_forbid_reaching_out name)
    file(GLOB_RECURSE files *.c *.h)
    foreach(file IN LISTS files)
        file(STRINGS ${file} reaching REGEX "^#include.*\\.\\./")
        if(reaching)
            message(FATAL_ERROR "The ${name} plugin includes from outside its folder: ${file}")
        endif()
    endforeach()
endfunction()

# Adds each folder, directly below the given ones, that has a CMakeLists.txt.
function(parlor_add_plugins_below)
    foreach(parent IN LISTS ARGN)
        file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
        foreach(list IN LISTS lists)
            get_filename_component(folder ${list} DIRECTORY)
            add_subdirectory(${folder})
        endforeach()
    endforeach()
endfunction()
