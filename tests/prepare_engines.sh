#!/bin/bash
# Usage: prepare_engines.sh HOME_DIR OUT [TEST.c COMMAND...]
# Links OUT/VERSION.so to a shared library of each pinned release. Given a test's source, it does so
# only for the releases that the test names, and then runs the command.
set -euo pipefail

releases() {
  if (($# > 2)); then
    sed 's/\bOLDEST\b/"3.28.0"/g; s/\bNEWEST\b/"3.54.1"/g' "$3" | grep -oE '"3(\.[0-9]+){2}"' |
      tr -d '"' | sort -u | grep -xFf <(cut -f1 "$1/recipes/sqlite/releases.tsv") || true
  else
    grep -v '^#' "$1/recipes/sqlite/releases.tsv" | cut -f1
  fi
}

mkdir -p "$2"
# shellcheck disable=SC2016 # The inner shell expands these.
releases "$@" | xargs -r -P"$(nproc)" -n1 bash -ec \
  'library=$("$0/engine.sh" "$2" plain:library); ln -sfn "$library" "$1/$2.so"' "$1" "$2"
(($# <= 2)) || exec "${@:4}"
