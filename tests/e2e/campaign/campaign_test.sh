#!/bin/bash
# A campaign finds a real bug and hands it over, repeats itself, and honours known findings.
source tests/e2e/lib.sh
use_quick_engines
write_bug

fuzz() { "$PLANFUZZ" run --sqlite 3.28.0 --sanitizer none --cold --jobs 1 "$@"; }

expect_status 1 fuzz --from bug.sql --oracle norec --runs 1 --seed 7 --out one
expect_output 'seed 7'
expect_output 'one/findings/[a-z]{16}/repro.sql'
finding=$(echo one/findings/*)
expect_json "$finding/finding.json" '.kind == "wrong-result" and .oracle == "norec" and .hits == 2
  and .first_seen_s >= 0 and .setup_statements <= 3 and .sql_bytes < 300 and .reduce_s > 0
  and (.sql | contains("bystander") | not) and .signature.constructs != ""'
expect_json one/summary.json '.cases == 1 and .statements == 6 and .findings == 1 and .cpu_s > 0
  and .checks_by_oracle.norec.mismatch == 1 and .edges > 1000'
expect_output '^        SELECT .* FROM rung'
grep -qx -- '-- SQLite 3.28.0' "$finding/repro.sql" || die "repro.sql does not name the engine"
grep -q -- '^--> ' "$finding/repro.sql" || die "repro.sql lacks the answers"
grep -qE '^\} \{[0-9]' "$finding/regression.test" || die "regression.test lacks the right rows"
grep -q "${finding##*/}" one/report.html || die "the report lacks the finding"
for file in repro.sql case.pb; do
  expect_status 1 "$PLANFUZZ" check --sqlite 3.28.0 "$finding/$file"
  expect_status 0 "$PLANFUZZ" check --sqlite 3.54.1 "$finding/$file"
done
expect_status 0 sqlite3 -bail :memory: ".read '$finding/repro.sql'"

# Running again resumes: figures add up, and one cause stays one entry.
expect_status 1 fuzz --oracle norec --runs 1 --out one
expect_json one/summary.json '.cases == 2 and .findings == 1'
expect_json "$finding/finding.json" '.hits == 3'

# A known finding is counted and fails nothing, whether it is a script or a findings folder...
for known in bug.sql one/findings; do
  rm -rf known
  expect_status 0 fuzz --from bug.sql --oracle norec --runs 1 --known "$known" --out known
  expect_json known/summary.json '.findings == 0 and (.known_hits | add) == 2'
done
# ...but only on the releases it names, and it hides no other bug.
{ echo '-- min-version: 3.30.0' && cat bug.sql; } >later.sql
expect_status 1 fuzz --from bug.sql --oracle norec --runs 1 --known later.sql \
  --known "$root/tests/sql/wrong/partial-index-left-join.sql" \
  --known "$root/tests/sql/wrong/like-prefix-numeric-affinity.sql" --out unknown

# The reference oracle sees the same bug from outside.
expect_status 1 fuzz --from bug.sql --oracle reference --runs 1 --out versus \
  --reference "$PLANFUZZ_TEST_ENGINES/3.54.1.so"
expect_json versus/findings/*/finding.json '.oracle == "reference"'

# One seed gives one result, and another seed another.
outcome() {
  fuzz --runs 150 --seed "$1" --out "$2" >/dev/null 2>&1 || (($? == 1))
  jq 'del(.. | .elapsed_s?, .cpu_s?, .triage_cpu_s?, .timeline?)' "$2/summary.json"
  (cd "$2" && find corpus findings -type f ! -name finding.json -exec sha256sum {} + | sort)
}
outcome 1 first >first.txt
outcome 1 again >again.txt
outcome 2 other >other.txt
diff first.txt again.txt || die "one seed gave two results"
expect_json first/summary.json ".cases == 150 and .syntax_errors == 0 and .corpus > 50
  and .checks != $(jq .checks other/summary.json)"

# Without feedback nothing is kept, but edges are still counted.
PLANFUZZ_FEEDBACK=none outcome 1 blind >/dev/null 2>&1
expect_json blind/summary.json '.corpus <= 1 and .edges > 5000'

expect_status 0 "$PLANFUZZ" report first --coverage
expect_json first/coverage.json '.optimiser.covered > 1000 and .optimiser.covered < .optimiser.branches
  and ([.files[] | select(.name | test("^(where|wherecode|whereexpr|select)[.]c$")).branches] | add)
      == .optimiser.branches and (.least_reached | length) > 0'
grep -q 'wherecode.c' first/report.html || die "the report lacks coverage"
