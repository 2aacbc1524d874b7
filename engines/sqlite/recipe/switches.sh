#!/bin/bash
# Usage: switches.sh sqlite3.c
# Prints C that defines planfuzz_switches: the names and masks of that release's optimisations.
set -euo pipefail

# A sqlite3.c that only includes the real one shows no names. The driver then uses the masks.
grep -q '^#define SQLITE_QueryFlattener' "$1" || exit 0
echo 'const struct { const char *name; unsigned mask; } planfuzz_switches[] = {'
sed -nE '/^#define SQLITE_QueryFlattener\s/,/^#define SQLITE_AllOpts\s/ {
  s/^#define SQLITE_(\w+)\s+(0x0*[1248]0*)\b.*/{"\1", \2},/p
}' "$1"
echo '{0, 0}};'
