#!/bin/bash
# Turns data files into what the build needs, on standard output.
#
#   embed.sh dictionaries FILE.dict...   the definitions for grammar/generate/dictionary.h
#   embed.sh known FOLDER                SHIPPED_KNOWN, for harness/triage/known.h
#   embed.sh fuzzer-dictionary FILE...   one dictionary, for libFuzzer's -dict and AFL++'s -x
set -euo pipefail

dictionaries() {
  local file name
  echo '#include "grammar/generate/dictionary.h"'
  for file; do
    name=$(basename "$file" .dict)
    echo "static const char *const ${name}_words[] = {"
    # In C, "??" may start a trigraph, and a hex escape goes on for as long as there are digits.
    sed -nE 's/\?/\\?/g; s/\\(\\|x[[:xdigit:]]{2})/&""/g; s/^[^#"]*(".*")\s*$/\1,/p' "$file"
    echo "};"
    echo "const Dictionary DICTIONARY_${name^^} = {${name}_words," \
      "sizeof ${name}_words / sizeof(char *)};"
  done
}

# SQLite's are in the folder itself, and those of each other kind of engine in a folder of that
# name. A further form of a cause, CAUSE/FORM.sql, goes by the name of the cause.
known() {
  local file name kind
  echo '#include "harness/triage/known.h"'
  echo 'const KnownScript SHIPPED_KNOWN[] = {'
  shopt -s nullglob
  for file in "$1"/*.sql "$1"/*/*.sql "$1"/*/*/*.sql; do
    name=${file#"$1"/} kind=sqlite
    if [[ -d $1/../engines/${name%%/*} ]]; then
      kind=${name%%/*} name=${name#*/}
    fi
    echo "{\"${name/\/*/.sql}\", \"$kind\", \"\""
    od -An -v -to1 "$file" | sed 's/ /\\/g; s/.*/"&"/'
    echo '},'
  done
  echo '{0}};'
}

case ${1-} in
  dictionaries) dictionaries "${@:2}" ;;
  known) known "$2" ;;
  # Neither fuzzer takes an empty entry.
  fuzzer-dictionary) grep -hv '^""' "${@:2}" ;;
  *)
    echo "usage: embed.sh dictionaries|known|fuzzer-dictionary FILE..." >&2
    exit 2
    ;;
esac
