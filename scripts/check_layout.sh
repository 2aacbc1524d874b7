#!/bin/bash
# Part of the lint. Prints each line that breaks the layout of docs/architecture.md, and fails if
# there is one.
#
#   check_layout.sh [ROOT]
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# lines PATTERN FOLDER...
lines() { grep -rnP --include='*.'{c,h,def,proto} "$1" "${@:2}" || (($? == 1)); }

# includes_of PATTERN FOLDER...
includes_of() { lines "#include \"($1)" "${@:2}" | sed 's/$/  <- points the wrong way/'; }

# Each may include only those before it. The other rooms of harness/ build on these.
HARNESS_ROOMS=(driver results subject ambiguity oracles session)

wrong_includes_in_harness() {
  local room allowed=
  for room in "${HARNESS_ROOMS[@]}"; do
    allowed+=${allowed:+|}$room
    includes_of "harness/(?!($allowed)/)" "harness/$room"
  done
}

wrong_includes() {
  wrong_includes_in_harness
  includes_of 'harness/|engines/|fuzz/|cli/' grammar
  includes_of 'grammar/dialects/\w+/' grammar --exclude-dir=dialects --exclude=choices.def
  includes_of 'engines/|fuzz/|cli/|grammar/dialects/\w+/' harness
  includes_of 'fuzz/|cli/' engines
  includes_of 'cli/|engines/\w+/|grammar/dialects/\w+/' fuzz
  includes_of 'fuzz/|engines/\w+/|grammar/dialects/\w+/' cli
}

SQLITE_WORDS=(
  'sqlite3' 'sqlite_' '(?<!#)pragma' 'vdbe' 'opcode' '\bfts[345]' 'rtree' 'geopoly' 'amalgamation'
  'testfixture' '(\b|_)tcl(\b|_)' '(\b|_)wal(\b|_)' 'journal_mode' '(?-i)QUERY PLAN' 'shadow.table'
  'SQLite format' 'no such (table|column)' 'disk image' 'database is locked' 'constraint failed'
  '(?-i)\bOP_[A-Z][a-z]' '(?-i)"EXPLAIN' '(?-i)BloomFilter|QueryFlattener|MinMaxOpt'
)

sqlite_outside_its_rooms() {
  local IFS='|'
  {
    lines "(?i)${SQLITE_WORDS[*]}" harness fuzz cli
    # The commands' help may name it, and `--sqlite` and the key "sqlite" are documented.
    lines '(?<!--)(?!(?<=")sqlite")(?i)sqlite' harness fuzz cli --exclude-dir=commands --exclude=main.c
  } | sort -u | sed 's/$/  <- belongs in engines\/sqlite/'
}

breaches=$(wrong_includes && sqlite_outside_its_rooms)
[[ -n $breaches ]] || exit 0
echo "$breaches"
exit 1
