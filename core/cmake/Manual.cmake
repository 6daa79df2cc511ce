# cmake -DPROGRAM=... -DVERSION=... -DTEMPLATE=... -DOUTPUT=... -P Manual.cmake
#
# Fills the man page with the program's own account of its commands and options.

# The builder's own plugins stay out of it.
foreach(variable HOME XDG_DATA_HOME PARLOR_PLUGIN_PATH)
    unset(ENV{${variable}})
endforeach()
execute_process(COMMAND ${PROGRAM} --roff OUTPUT_VARIABLE REFERENCE
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
