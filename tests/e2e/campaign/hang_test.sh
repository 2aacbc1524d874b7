#!/bin/bash
# A statement that never ends becomes a timeout finding, and the campaign carries on.
source tests/e2e/lib.sh
use_quick_engines
plant_faults

# Each hang costs ten seconds, so the fuzzer gets something else to mutate.
echo 'SELECT 1;' >harmless.sql
expect_status 0 "$PLANFUZZ" import trigger.sql harmless.sql --sqlite 3.54.1 --out start
PLANTED_FAULT=hang PLANFUZZ_HANG_SECONDS=3 expect_status 1 "$PLANFUZZ" run --sqlite planted --cold --jobs 1 --seed 1 \
  --sanitizer none --oracle error --from start --runs 30 --out out
expect_json out/findings/*/finding.json '.kind == "timeout" and .title == "hang in planted_hang"
  and (.sql | contains("424242") and (contains("bystander") | not))'
expect_json out/summary.json '.cases == 30 and .findings == 1'

# A base that ends the statement, but only after half of the limit, shares the hang.
mkdir slow
sed '/static void planted_hang/,/^}/s/for (;;)/for (time_t end = time(0) + 6; time(0) < end;)/' planted/sqlite3.c >slow/sqlite3.c
PLANTED_FAULT=hang PLANFUZZ_HANG_SECONDS=3 expect_status 0 "$PLANFUZZ" check trigger.sql --sqlite planted \
  --base slow --oracle error
PLANTED_FAULT=hang PLANFUZZ_HANG_SECONDS=3 "$PLANFUZZ" run --sqlite planted --base slow --cold --jobs 1 \
  --seed 1 --sanitizer none --oracle error --from start --runs 2 --out shared || (($? == 3))
expect_json shared/summary.json '.findings == 0 and .inherited > 0'

# Reducing a crash gives up on a case whose smaller forms keep hanging.
PLANTED_FAULT=signal-or-hang expect_status 1 "$PLANFUZZ" reduce trigger.sql --sqlite planted \
  --sanitizer none --oracle error --out reduced
expect_json reduced/findings/*/finding.json '.kind == "crash" and (.sql | test("bystander") | not)'
(($(wc -l <hangs) == 30)) || die "$(wc -l <hangs) candidates hung"
