#compdef life
# zsh completion for life. The program itself lists the candidates; a last
# line of ":files" asks for file names as well.
_life() {
	local -a candidates
	local line files ret=1
	for line in ${(f)"$(${~words[1]} __complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)"}; do
		if [[ $line == :files ]]; then
			files=yes
		else
			candidates+=("${line/$'\t'/:}")
		fi
	done
	_describe life candidates && ret=0
	if [[ -n $files ]]; then
		compset -P '--*='
		_files && ret=0
	fi
	return ret
}

if [[ $funcstack[1] == _life ]]; then
	_life "$@"
else
	compdef _life life
fi
