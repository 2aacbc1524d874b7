#!/bin/bash
# Usage: apply_mutant.sh MUTANT.sql SOURCE DESTINATION
# Copies the amalgamation in the folder SOURCE with the one edit that the mutant's comments describe:
# in the body of `function`, the `nth` (by default the first) `find` becomes `replace`.
set -euo pipefail

field() { sed -n "s/^-- $2: \\?//p" "$1"; }

mkdir -p "$3"
cp "$2"/sqlite3*.h "$3"
function=$(field "$1" function) find=$(field "$1" find) replace=$(field "$1" replace) \
  nth=$(field "$1" nth) LC_ALL=C awk '
  BEGIN { find = ENVIRON["find"]; left = ENVIRON["nth"] ? ENVIRON["nth"] : 1 }
  $0 ~ "^[A-Za-z_][^;(]*[ *]" ENVIRON["function"] "\\(" { in_header = 1 }
  in_header {
    code = $0
    sub(/\/\*.*/, "", code)
    if (match(code, /[;{]/)) { in_body = substr(code, RSTART, 1) == "{"; in_header = 0 }
  }
  in_body && left {
    for (from = 1; left && (at = index(substr($0, from), find)); from += at)
      if (--left == 0)
        $0 = substr($0, 1, from + at - 2) ENVIRON["replace"] substr($0, from + at - 1 + length(find))
  }
  /^}/ { in_body = 0 }
  { print }
  END { exit left != 0 }' "$2/sqlite3.c" >"$3/sqlite3.c" ||
  { echo "apply_mutant.sh: $1 does not fit $2" >&2 && exit 2; }
