#!/bin/bash
# oss-fuzz/build.sh yields a target that runs its seeds from another folder.
source tests/e2e/lib.sh

OPTIMISE=-O0 expect_status 0 "$root/oss-fuzz/rehearse.sh" address
expect_output '^address, [0-9]{2,} seeds: .*DONE +cov: [0-9]{4,}'

newest=$(tail -n1 "$root/scripts/releases.tsv" | cut -f1)
for file in "$root"/{oss-fuzz,.clusterfuzzlite}/Dockerfile; do
  grep -q "version-$newest .*/witness$" "$file" || die "the witness of $file is not $newest"
done
