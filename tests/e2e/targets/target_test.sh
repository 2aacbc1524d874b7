#!/bin/bash
# The bare target under libFuzzer: one identity for one cause, and libFuzzer's own tools.
source tests/e2e/lib.sh
use_quick_engines
write_bug

expect_status 0 "$PLANFUZZ" target --sqlite 3.28.0 --sanitizer none --out bare
(($(find bare/seeds -type f | wc -l) > 20)) || die "the target has no seeds"

# Two cases with one cause. A finding's case names its check, so the target is sure to make it.
sed 's/rung/ladder/g; s/(50)/(50), (60)/' bug.sql >twin.sql
for name in bug twin; do
  expect_status 1 "$PLANFUZZ" reduce "$name.sql" --sqlite 3.28.0 --out "$name"
  cp "$name"/findings/*/case.pb "$name.pb"
  expect_status 77 bare/sql_fuzzer "$name.pb"
  expect_output "^ASSERTION FAILED: [a-z-]+ FuzzerHash=$(ls bug/findings)$"
  expect_output 'CREATE TABLE'
done

# Protobuf messages concatenate: this is a harmless case followed by the failing one.
echo 'CREATE TABLE padding(a, b, c); INSERT INTO padding VALUES(1, 2, 3);' >padding.sql
expect_status 0 "$PLANFUZZ" import padding.sql --sqlite 3.28.0 --out .
cat padding.pb bug.pb >crash
expect_status 0 bare/sql_fuzzer -minimize_crash=1 -runs=300 -seed=1 -exact_artifact_path=smaller crash
(($(wc -c <smaller) < $(wc -c <crash))) || die "-minimize_crash did not shrink the input"
expect_status 77 bare/sql_fuzzer smaller

mkdir junk merged
for size in 1 7 100 5000 40000; do
  head -c"$size" "$PLANFUZZ" >"junk/binary-$size"
  head -c"$size" bug.sql >"junk/text-$size"
done
head -c20 bug.pb >junk/truncated
expect_status 0 bare/sql_fuzzer -dict=bare/sql_fuzzer.dict -runs=0 junk
expect_output '^Dictionary: [0-9]{3} entries'

cp padding.pb junk/padding
cp padding.pb junk/duplicate
expect_status 0 bare/sql_fuzzer -merge=1 merged junk bare/seeds
kept=$(find merged -type f | wc -l)
((kept > 20 && kept < $(find junk bare/seeds -type f | wc -l))) || die "-merge kept $kept inputs"
