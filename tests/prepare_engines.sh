#!/bin/bash
# Usage: prepare_engines.sh HOME_DIR OUT
# Links OUT/VERSION.so to a shared library of each pinned release.
set -euo pipefail

mkdir -p "$2"
# shellcheck disable=SC2016 # The inner shell expands these.
grep -v '^#' "$1/releases.tsv" | cut -f1 |
  xargs -P"$(nproc)" -n1 bash -ec \
    'library=$("$0/engine.sh" "$2" plain:library); ln -sfn "$library" "$1/$2.so"' "$1" "$2"
