# Compiler settings, and a build tree that is laid out like an installed one.

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE PARLOR_VERSION="${PROJECT_VERSION}")
# Callbacks have fixed signatures, so unused parameters are the norm.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wno-unused-parameter -ffunction-sections -fstack-protector-strong)
add_link_options(LINKER:--as-needed LINKER:--gc-sections LINKER:-z,relro LINKER:-z,now)
if(PARLOR_WERROR)
    add_compile_options(-Werror)
endif()
if(PARLOR_SANITIZE)
    add_compile_options(-fsanitize=${PARLOR_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${PARLOR_SANITIZE})
endif()
if(PARLOR_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# The program finds these relative to itself, so an installed tree can be moved.
set(PARLOR_PLUGIN_DIR lib/parlor/plugins)
set(PARLOR_SHARE_DIR share/parlor)

find_package(PkgConfig REQUIRED)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv>=1.44)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(MD REQUIRED IMPORTED_TARGET libmd)
