# Writes FILES, which lie below PAGE, into OUTPUT as the table that assets.h declares.

function(literal_of path result)
    file(READ ${path} hex HEX)
    string(LENGTH "${hex}" digits)
    math(EXPR size "${digits} / 2")
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    set(${result} "{\"${escaped}\", ${size}}" PARENT_SCOPE)
endfunction()

# Comments are an eighth of a first load. Only those that begin a line go, which needs no parser.
# Indentation and empty lines go too, so no string may span lines.
function(write_stripped from to)
    file(READ ${from} text)
    string(REGEX REPLACE "\n */\\*[^*]*(\\*+[^*/][^*]*)*\\*+/" "" text "\n${text}")
    string(REGEX REPLACE "\n *//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
    file(WRITE ${to} "${text}")
endfunction()

set(hashes "")
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name ${PAGE} ${path})
    file(SHA256 ${path} hash)
    string(APPEND hashes "${name} ${hash}\n")
endforeach()
string(SHA256 version "${hashes}")
string(SUBSTRING ${version} 0 16 version)

# Modules import one another by relative paths, so the version in these addresses reaches them all.
file(READ ${PAGE}/index.html index)
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name ${PAGE} ${path})
    string(REPLACE "=\"/${name}\"" "=\"/v/${version}/${name}\"" index "${index}")
endforeach()
file(WRITE ${OUTPUT}.html "${index}")

set(rows "")
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name ${PAGE} ${path})
    if(name STREQUAL index.html)
        set(path ${OUTPUT}.html)
    elseif(name MATCHES "\\.(js|css)$")
        write_stripped(${path} ${OUTPUT}.bare)
        set(path ${OUTPUT}.bare)
    endif()
    file(ARCHIVE_CREATE OUTPUT ${OUTPUT}.gz PATHS ${path} FORMAT raw COMPRESSION GZip
         COMPRESSION_LEVEL 9)
    literal_of(${path} plain)
    literal_of(${OUTPUT}.gz packed)
    string(APPEND rows "    {\"/${name}\", ${plain}, ${packed}},\n")
endforeach()
file(REMOVE ${OUTPUT}.gz ${OUTPUT}.html ${OUTPUT}.bare)
file(WRITE ${OUTPUT} "#include \"assets.h\"\n\nconst char assets_version[] = \"${version}\";\n\n"
                     "const asset assets[] = {\n${rows}    {0},\n};\n")
