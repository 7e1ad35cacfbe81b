# bash completion for life. The program itself lists the candidates; a last
# line of ":files" asks for file names as well.
_life() {
	local words typed=${COMP_LINE:0:COMP_POINT} line lead
	read -ra words <<<"$typed"
	[[ $typed == *[[:space:]] ]] && words+=("")
	# bash replaces only what follows the last = or : of a word.
	lead=${words[${#words[@]} - 1]}
	lead=${lead%"$2"}
	COMPREPLY=()
	while IFS= read -r line; do
		if [[ $line == :files ]]; then
			compopt -o filenames 2>/dev/null
			while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen -f -- "$2")
		else
			line=${line%%$'\t'*}
			COMPREPLY+=("${line#"$lead"}")
		fi
	done < <("${1/#\~/$HOME}" __complete "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _life life
