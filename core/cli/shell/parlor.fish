# Completion for fish. The program knows the candidates, its plugins' included.

function __parlor_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l word (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~' $HOME -- $words[1])
    set -l candidates ($program --complete $words[2..] "$word" 2>/dev/null)
    if test "$candidates" = :files
        set -l flag (string match --regex -- '^--[^=]*=' "$word")
        set -l path (string replace --regex -- '^--[^=]*=' '' "$word")
        string join \n -- "$flag"(__fish_complete_path "$path")
    else
        string join \n -- $candidates
    end
end

complete --command parlor --no-files --arguments '(__parlor_complete)'
