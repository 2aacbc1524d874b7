#!/bin/bash
# Each shipped known finding gives a wrong answer on the newest release, which the oracles see by
# themselves. Once a release has the fix, its file moves to tests/sql/wrong.
source tests/e2e/lib.sh

for file in "$root"/known/*.sql; do
  expect_status 1 "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" "$file" --json
  expect_json output 'any(.files[].runs[].statements[].failures[]; .kind == "expectation")'
  expect_json output 'any(.files[].runs[].statements[].failures[]; .oracle)'
  grep -qF "known/${file##*/}" "$root/docs/bugs.md" || die "docs/bugs.md lacks ${file##*/}"
done
