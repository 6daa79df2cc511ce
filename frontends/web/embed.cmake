# Writes FILES, which lie below PAGE, into OUTPUT as the table that assets.h declares.

function(literal_of path result)
    file(READ ${path} hex HEX)
    string(LENGTH "${hex}" digits)
    math(EXPR size "${digits} / 2")
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    set(${result} "{\"${escaped}\", ${size}}" PARENT_SCOPE)
endfunction()

set(rows "")
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name ${PAGE} ${path})
    file(ARCHIVE_CREATE OUTPUT ${OUTPUT}.gz PATHS ${path} FORMAT raw COMPRESSION GZip
         COMPRESSION_LEVEL 9)
    literal_of(${path} plain)
    literal_of(${OUTPUT}.gz packed)
    string(APPEND rows "    {\"/${name}\", ${plain}, ${packed}},\n")
endforeach()
file(REMOVE ${OUTPUT}.gz)
file(WRITE ${OUTPUT} "#include \"assets.h\"\n\nconst asset assets[] = {\n${rows}    {0},\n};\n")
