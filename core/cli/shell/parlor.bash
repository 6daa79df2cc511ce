# shellcheck shell=bash
# Completion for bash. The program knows the candidates, its plugins' included.

_parlor() {
    local line=${COMP_LINE:0:COMP_POINT} words candidate
    # COMP_WORDS is also split at = and :. The dot keeps an empty last word.
    # shellcheck disable=SC2162 # a backslash should quote a space
    read -a words <<<"$line."
    words[-1]=${words[-1]%.}
    local before=${words[-1]%"$2"}

    COMPREPLY=()
    while IFS=$'\t' read -r candidate _; do
        if [[ $candidate == :files ]]; then
            compopt -o default
        else
            printf -v candidate %q "${candidate#"$before"}"
            COMPREPLY+=("${candidate//\\,/,}")
        fi
    done < <("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)
}

complete -F _parlor parlor
