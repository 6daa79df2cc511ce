#compdef parlor
# Completion for zsh. The program knows the candidates, its plugins' included.

local -a candidates
candidates=(${(f)"$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"})

if [[ $candidates == :files ]]; then
    compset -P '--[^=]#='
    compset -P '*,'
    _files
else
    candidates=("${(@)${(@)candidates//:/\\:}/$'\t'/:}")
    _describe parlor candidates
fi
