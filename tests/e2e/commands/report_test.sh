#!/bin/bash
# What people read: both answers in the record, the page, and SARIF.
source tests/e2e/lib.sh

write_open_bug
expect_status 1 "$PLANFUZZ" reduce open.sql --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" --out out
expect_json out/findings/*/finding.json \
  "[.answers[] | .role, .rows] == [\"wrong\", [\"'0.0'\"], \"right\", [\"'0'\"]]
   and (.answers[0].plan | contains(\"INDEX\"))"
cp -r out/findings/* original

# add_entry ID FILTER: a copy of that entry, changed by jq.
add_entry() {
  cp -r original "out/findings/$1"
  jq "$2" original/finding.json >"out/findings/$1/finding.json"
}
markup='<img src=x>'
add_entry located "\"$markup\" as \$m | .title = \$m + \" [a](b) {0}\" | .oracle = \$m
  | .answers[0] += {query: \$m, plan: \$m, outcome: \$m, rows: [\$m]} | .curing_sites = {a: 0.5}
  | .suspects = [{function: \$m, file: \"src/a b#.c\", line: 7, text: \$m, commit: \$m,
                  excerpt: (\"before\n\" + \$m), excerpt_line: 6}, {file: \"src/c.c\", line: 9}]"
add_entry familiar ".resembles = \"$markup.sql\""
add_entry secret '.private = true | .title = "hush" | .sql = "hush" | .answers[0].rows = ["hush"]'
add_entry mended '.gone = true'
expect_status 0 "$PLANFUZZ" report out --sarif out.sarif

! grep -q '<img' out/report.html || die "text became markup"
! grep -q hush out/report.html out.sarif || die "a private finding is quoted"
grep -q '3 new, and 1 probably known' out/report.html || die "the page miscounts"
grep -q '<mark><i>7</i> &#60;img' out/report.html || die "the page lacks the suspect's line"
grep -A1 '<h4>.*\.sql' out/report.html | grep -q "id='familiar' data-status='known'" ||
  die "an entry is not under the known finding that it resembles"

# shellcheck disable=SC2016 # It is jq's variable.
expect_json out.sarif '.version == "2.1.0" and (.runs[0] | .tool.driver.rules as $rules | .results
  | length == 4 and all(.locations[0].physicalLocation.region.startLine > 0)
    and all(.ruleId | IN($rules[].id))
    and (INDEX(.partialFingerprints[]) | .familiar.level == "warning" and (.located
      | .level == "error" and (.message.text | contains("\\[a\\](b) {{0}}"))
        and ([.locations[], .relatedLocations[] | .physicalLocation
              | .artifactLocation.uri, .region.startLine] == ["src/a%20b%23.c", 7, "src/c.c", 9]))))'

# It replaces its own file, and no other.
expect_status 0 "$PLANFUZZ" report out --sarif out.sarif
expect_status 2 "$PLANFUZZ" report out --sarif open.sql
grep -q CREATE open.sql || die "a script was overwritten"

cp -r "$root/tests/stored/0.1" old
expect_status 0 "$PLANFUZZ" report old --sarif old.sarif
expect_json old.sarif ".runs[0].results | length == $(find old/findings -maxdepth 2 -name finding.json | wc -l)"
