#!/bin/bash
# Fills in a page from what the command's --help says, so that each option is described only there.
#
#   manual.sh PLANFUZZ docs/planfuzz.1.in   prints the man page, with the commands at @COMMANDS@
#   manual.sh PLANFUZZ docs/commands.md     prints that page, with each "Usage:" block brought up to date
set -euo pipefail
planfuzz=$1

commands() { "$planfuzz" --help | sed -nE 's/^  ([a-z]+) .*/\1/p'; }

as_man_sections() {
  local command
  for command in $(commands); do
    "$planfuzz" "$command" --help | sed -E '
      /^(Options:|  --help .*|)$/d
      s/-/\\-/g
      s/^Usage: (.*)/.SS "\1"/
      s/^  ([^ ]+( [^ ]+)?)  +(.*)/.TP\n.B \1\n\3/'
  done
}

fill_in() {
  local line command
  while IFS= read -r line; do
    if [[ $line == @COMMANDS@ ]]; then
      as_man_sections
    elif [[ $line == 'Usage: planfuzz '* ]]; then
      read -r _ _ command _ <<<"$line"
      "$planfuzz" "$command" --help | grep -v '^  --help '
      while IFS= read -r line && [[ $line != '```' ]]; do :; done
      echo '```'
    else
      printf '%s\n' "$line"
    fi
  done
}

fill_in <"$2"
