#!/bin/bash
# A theme names features by string, so a misspelt or renamed one would silently do nothing.
source tests/e2e/lib.sh

mapfile -t features < <(grep -o '{"[^"]*"' "$root/grammar/generate/themes.c" | cut -c2- | sort -u)
((${#features[@]} > 0)) || die "no features were found"
for feature in "${features[@]}"; do
  grep -qF "(g, $feature," "$root"/grammar/generate/generate*.c || die "the generator has no feature $feature"
done
