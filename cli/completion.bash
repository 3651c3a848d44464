# Completion for crowdtune in bash, and in zsh after `autoload bashcompinit && bashcompinit`. It reads the
# command's own help, so it knows what the command knows.
_crowdtune() {
  local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]} choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
  elif [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
    :
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --crowd ]]; then
    choices="me link rehearsal prolific connect"
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --only ]]; then
    choices="web engine"
  elif [[ $word == -* ]]; then
    choices=$("$program" "$command" --usage 2>/dev/null | grep -o -- '--[a-z][a-z-]*')
  elif ((COMP_CWORD == 2)) && "$program" "$command" --usage 2>/dev/null | grep -q STUDY; then
    choices=$("$program" list 2>/dev/null | awk 'NR > 1 { print $1 }')
  fi
  # shellcheck disable=SC2207
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _crowdtune crowdtune
