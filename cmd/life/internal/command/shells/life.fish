# fish completion for life. The program itself lists the candidates; a last
# line of ":files" asks for file names as well.
function __life_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    for line in ($program __complete $words[2..] "$current" 2>/dev/null)
        if test "$line" = :files
            set -l flag (string match -r -- '^--[^=]*=' "$current"; or echo)
            set -l path (string replace -r -- '^--[^=]*=' '' "$current")
            printf '%s\n' "$flag"(__fish_complete_path "$path")
        else
            printf '%s\n' $line
        end
    end
end
complete -c life -f -a '(__life_complete)'
