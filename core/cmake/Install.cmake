# What is installed besides the program and its plugins.

include(CMakePackageConfigHelpers)

set(templates ${CMAKE_CURRENT_LIST_DIR})
set(generated ${PROJECT_BINARY_DIR}/generated)
set(package_dir lib/cmake/Parlor)

add_library(parlor-plugin INTERFACE)
target_include_directories(parlor-plugin INTERFACE $<INSTALL_INTERFACE:include>)
target_compile_features(parlor-plugin INTERFACE c_std_11)
# The host binds lazily, so a missing symbol would otherwise surface in the middle of a game.
target_link_options(parlor-plugin INTERFACE LINKER:-z,now)
set_target_properties(parlor-plugin PROPERTIES EXPORT_NAME plugin)
install(TARGETS parlor-plugin EXPORT ParlorTargets)
install(EXPORT ParlorTargets NAMESPACE Parlor:: DESTINATION ${package_dir})

configure_package_config_file(${templates}/ParlorConfig.cmake.in ${generated}/ParlorConfig.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS PARLOR_PLUGIN_DIR)
write_basic_package_version_file(${generated}/ParlorConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/ParlorConfig.cmake ${generated}/ParlorConfigVersion.cmake
        DESTINATION ${package_dir})

configure_file(${templates}/parlor.pc.in ${generated}/parlor.pc @ONLY)
install(FILES ${generated}/parlor.pc DESTINATION lib/pkgconfig)

set(shell ${PROJECT_SOURCE_DIR}/core/cli/shell)
install(FILES ${shell}/parlor.bash DESTINATION share/bash-completion/completions RENAME parlor)
install(FILES ${shell}/parlor.zsh DESTINATION share/zsh/site-functions RENAME _parlor)
install(FILES ${shell}/parlor.fish DESTINATION share/fish/vendor_completions.d)

install(FILES README.md LICENSE DESTINATION share/doc/parlor)
install(DIRECTORY docs DESTINATION share/doc/parlor PATTERN *.in EXCLUDE)

if(CMAKE_CROSSCOMPILING OR PARLOR_SANITIZE)
    message(STATUS "Skipping the man page, which takes a plain build that runs on this machine")
    return()
endif()
get_property(plugins GLOBAL PROPERTY PARLOR_PLUGINS)
set(page ${PROJECT_SOURCE_DIR}/docs/parlor.1.in)
add_custom_command(OUTPUT ${generated}/parlor.1
                   COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:parlor>
                           -DVERSION=${PROJECT_VERSION} -DTEMPLATE=${page}
                           -DOUTPUT=${generated}/parlor.1 -P ${templates}/Manual.cmake
                   DEPENDS parlor ${plugins} ${page} ${templates}/Manual.cmake
                   COMMENT "Writing the man page" VERBATIM)
add_custom_target(manual ALL DEPENDS ${generated}/parlor.1)
install(FILES ${generated}/parlor.1 DESTINATION share/man/man1)
