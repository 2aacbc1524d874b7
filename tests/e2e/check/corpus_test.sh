#!/bin/bash
# Every seed reaches the optimisation that it is about, and the fuzzer can mutate all of it.
source tests/e2e/lib.sh

newest=$PLANFUZZ_TEST_ENGINES/3.54.1.so
seeds=("$root"/corpus/*.sql)

unproven=$(grep -L -E '^-- expect(-no)?-plan: ' "${seeds[@]}" || true)
[[ -z $unproven ]] || die "no expect-plan in: $unproven"

expect_status 0 "$PLANFUZZ" check --sqlite "$newest" "$root/corpus"
expect_output "^${#seeds[@]} passed, 0 failed, 0 skipped\$"
! grep -E 'planfuzz:|: failed' output || die "a seed has a warning or a statement that fails"

expect_status 0 "$PLANFUZZ" import --sqlite "$newest" --out cases "$root/corpus"
[[ $(grep -c 'kept as text: 0)$' output) == "${#seeds[@]}" ]] || die "a seed has a RAW statement"
! grep 'not fuzzed' output || die "a seed is too large for the fuzzer"

# No seed is a known bug, and each min-version is high enough.
for engine in "$PLANFUZZ_TEST_ENGINES"/*.so; do
  expect_status 0 "$PLANFUZZ" check --sqlite "$engine" "$root/corpus"
done
