#!/bin/bash
# oss-fuzz/build.sh yields a target that runs its seeds from another folder.
source tests/e2e/lib.sh

# Sealing signs each known bug, which takes minutes at -O0 under ASan. One of each kind will do.
mkdir -p "$scratch/tree/known"
cp -r "$root"/{corpus,dictionaries,engines,fuzz,grammar,harness,oss-fuzz,scripts} "$scratch/tree"
cp "$root"/known/{crash-*,partial-index-constant-changes-value.sql} "$scratch/tree/known"
OPTIMISE=-O0 expect_status 0 "$scratch/tree/oss-fuzz/rehearse.sh" address
expect_output '^address, [0-9]{2,} seeds: .*DONE +cov: [0-9]{4,}'

newest=$(tail -n1 "$root/scripts/releases.tsv" | cut -f1)
for file in "$root"/{oss-fuzz,.clusterfuzzlite}/Dockerfile; do
  grep -q "version-$newest .*/witness$" "$file" || die "the witness of $file is not $newest"
done
