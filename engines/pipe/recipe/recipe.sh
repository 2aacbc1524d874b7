# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with engine.sh.
# The recipe for --driver. SRC is a command. It may also be a library with the core of SQLite's C
# API, or a pinned release of SQLite, both of which get planfuzz's own driver.
set -euo pipefail

find_driver() {
  local library
  [[ $1 ]] || fail "name the driver's command, as in --driver './my-engine --pipe'"
  [[ $1 != *$'\n'* ]] || fail "a driver's command cannot hold a line break"
  if cut -f1 "$recipe/releases.tsv" | grep -Fx -- "$1" >/dev/null; then
    library=$("$here/engine.sh" "$1" plain:library) || exit 2
    driver=("$here/library-driver" "$library")
  elif [[ ! -f $1 ]]; then
    driver_line=$1
  elif [[ ! -x $1 || $1 == *.so?(.+([0-9.])) ]] || "$here/pipe-inspect" library "$(realpath -- "$1")"; then
    driver=("$here/library-driver" "$(realpath -s -- "$1")")
  else
    driver_line=$(quote "$(realpath -s -- "$1")")
  fi
}
