#!/bin/bash
# A wrong result comes with the conditions in the engine's source that it depends on.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines

script=$root/tests/mutants/or-to-in-mixed-collations.sql
in_git() { git -C "$scratch/engine" -c user.name=test -c user.email=test@example.org "$@"; }
reduce() { expect_status 1 "$PLANFUZZ" reduce --sanitizer none --out out "$@"; }

# The first commit has the bug. The edit after it is harmless until a condition of it is flipped.
# The last of those turns off the faulty optimisation, and so shows that it has been tried.
"$root/tests/apply_mutant.sh" "$script" "$(release_source 3.54.1)" engine
in_git init -q
in_git add .
in_git commit -qm 'a bug'
sed -i '/^  else if( pExpr->op==TK_OR && !ExprHasProperty(pExpr, EP_Collate) ){/a\
    volatile int never = 0;\
    if( never==1 ) *(volatile int*)0 = 1;\
    if( never==2 ) for(;;){}\
    if( never==3 ) pause();\
    if( never==4 ){ unlink("precious"); close(creat("litter", 0666)); return; }' engine/sqlite3.c

test_suspects_are_lines_of_the_faulty_function() {
  reduce "$script" --sqlite ../engine
  expect_output 'whereexpr\.c:[0-9]+ in exprAnalyzeOrTerm\(\), from commit'
  local record=(out/findings/*/finding.json) number
  expect_json "${record[0]}" ".suspects[0] | .function == \"exprAnalyzeOrTerm\" and
    .file == \"whereexpr.c\" and .commit == \"$(in_git rev-parse HEAD)\" and (.changed | not)"
  expect_json "${record[0]}" '(.suspects | map(.function) | length == (unique | length)) and
    (.curing_sites | length > 5 and all(. > 0 and . <= 1))'
  number=$(jq '.suspects[0].line' "${record[0]}")
  sed -n '/Begin file whereexpr\.c/,$p' ../engine/sqlite3.c | sed -n "$((number + 1))p" |
    grep -qF -- "$(jq -r '.suspects[0].text' "${record[0]}")" || die "the line has another's number"
}

test_changed_lines_come_first_and_flips_do_no_harm() {
  touch precious
  reduce "$script" --sqlite ../engine --base 3.54.1
  expect_json out/findings/*/finding.json \
    '.suspects | any(.changed and (.text | test("never==4")) and .commit == null) and .[0].changed'
  [[ -e precious && ! -e litter ]] || die "a flipped engine has touched a file"
}

# The query that shows it is innocent, and so must not be flipped.
test_a_wrong_write_is_located_in_the_write() {
  cat >write.sql <<'END'
CREATE TABLE rung(h PRIMARY KEY DESC, mark UNIQUE) WITHOUT ROWID;
INSERT INTO rung(h) VALUES(10), (20);
REINDEX;
END
  reduce write.sql --sqlite 3.28.0
  expect_json out/findings/*/finding.json '.suspects | any(.file == "build.c")
    and all(.function != "sqlite3Pragma")'
}

test_a_wrong_error_is_not_blamed_on_the_code_that_reports_it() {
  echo 'SELECT 1 GROUP BY 0 AND 1;' >refused.sql
  reduce refused.sql --sqlite 3.54.1
  expect_json out/findings/*/finding.json \
    '.suspects | any(.function == "sqlite3ExprAnd") and all(.file != "prepare.c")'
}

test_a_run_locates_its_findings() {
  expect_status 1 "$PLANFUZZ" run --sqlite ../engine --from "$script" --time 0 --sanitizer none \
    --out out
  expect_json out/findings/*/finding.json '.suspects[0].function == "exprAnalyzeOrTerm"'
}

test_an_engine_without_source_says_so() {
  write_bug
  reduce bug.sql --sqlite "$PLANFUZZ_TEST_ENGINES/3.28.0.so"
  expect_output 'No suspects: the engine has no source'
  expect_json out/findings/*/finding.json '.suspects == [] and (.no_suspects | test("no source"))'
}

run_tests
