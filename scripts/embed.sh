#!/bin/bash
# Turns data files into what the build needs, on standard output.
#
#   embed.sh dictionaries FILE.dict...   the definitions for grammar/generate/dictionary.h
#   embed.sh known FILE.sql...           SHIPPED_KNOWN, for harness/triage/known.h
#   embed.sh switches sqlite3.c          planfuzz_switches, for harness/driver/engine.h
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

known() {
  local file
  echo '#include "harness/triage/known.h"'
  echo 'const KnownScript SHIPPED_KNOWN[] = {'
  for file; do
    echo "{\"$(basename "$file")\", \"\""
    od -An -v -to1 "$file" | sed 's/ /\\/g; s/.*/"&"/'
    echo '},'
  done
  echo '{0, 0}};'
}

switches() {
  # A sqlite3.c that only includes the real one shows no names. The harness then uses the masks.
  grep -q '^#define SQLITE_QueryFlattener' "$1" || return 0
  echo 'const struct { const char *name; unsigned mask; } planfuzz_switches[] = {'
  sed -nE '/^#define SQLITE_QueryFlattener\s/,/^#define SQLITE_AllOpts\s/ {
    s/^#define SQLITE_(\w+)\s+(0x0*[1248]0*)\b.*/{"\1", \2},/p
  }' "$1"
  echo '{0, 0}};'
}

case ${1-} in
  dictionaries) dictionaries "${@:2}" ;;
  known) known "${@:2}" ;;
  switches) switches "$2" ;;
  # Neither fuzzer takes an empty entry.
  fuzzer-dictionary) grep -hv '^""' "${@:2}" ;;
  *)
    echo "usage: embed.sh dictionaries|known|switches|fuzzer-dictionary FILE..." >&2
    exit 2
    ;;
esac
