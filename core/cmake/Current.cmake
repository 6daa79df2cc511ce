# The toolchain of the `current` preset: gcc, SQLite, libuv and libwebsockets from the environment
# that `tests/run --current` makes, and the C library and all other libraries from the system.

get_filename_component(environment ${CMAKE_CURRENT_LIST_DIR}/../../build/conda ABSOLUTE)
file(GLOB CMAKE_C_COMPILER ${environment}/bin/*-conda-linux-gnu-gcc)
if(NOT CMAKE_C_COMPILER)
    message(FATAL_ERROR "There is no compiler in ${environment}: run tests/run --current")
endif()

# This gcc brings an old C library, which the system's libraries cannot be linked with. It does not
# know the folders in which Debian keeps the system's own.
execute_process(COMMAND cc -print-multiarch OUTPUT_VARIABLE multiarch
                OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CMAKE_C_FLAGS_INIT "--sysroot=/ -idirafter /usr/include/${multiarch} -B/usr/lib/${multiarch}")
foreach(kind EXE MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-Wl,-rpath-link,/usr/lib/${multiarch}")
endforeach()

set(CMAKE_PREFIX_PATH ${environment})
