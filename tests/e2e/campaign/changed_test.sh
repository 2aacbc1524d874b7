#!/bin/bash
# A difference from the base that nothing shows to be wrong has the kind `changed`, has one entry
# for each cause, and can be accepted.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines

# One engine has all the edits, and $EDITS says which are in force.
stock=$(release_source 3.54.1)
mkdir edited
cp "$stock"/sqlite3*.h edited
sed -f - "$stock/sqlite3.c" >edited/sqlite3.c <<'END'
1i #define EDIT(name) (getenv("EDITS") && strstr(getenv("EDITS"), name))
s/^  db->nFpDigit = 17;/  db->nFpDigit = EDIT("digits") ? 15 : EDIT("fewer") ? 14 : 17;/
s/^    FUNCTION(sign, .*/&  FUNCTION(signum, 1, 0, 0, signFunc),/
s/^\(    if( z==0 || parseModifier(.*) )\) return 1;/\1{\
  if( z \&\& EDIT("error") ) sqlite3_result_error(context, "unknown modifier", -1);\
  return 1; }/
s/^\( *sqlite3_result_error(context, \)"integer overflow"/\1EDIT("message") ? "too large" : "integer overflow"/
s/^    x.szIndent = 4;/    x.szIndent = EDIT("indent") ? 2 : 4;/
s/^  sqlite3_result_int(context, x<0.0 ? -1 :/  sqlite3_result_int(context, x<0.0 ? -1+EDIT("bug") :/
END

source_engines=(--sqlite "$scratch/edited" --base 3.54.1)
engines=(--sqlite "$("$home/engine.sh" edited plain:library)"
  --base "$PLANFUZZ_TEST_ENGINES/3.54.1.so")
check() { "$PLANFUZZ" check "${engines[@]}" "$@"; }
reduce() { "$PLANFUZZ" reduce "${engines[@]}" "$@"; }
fuzz() {
  "$PLANFUZZ" run "${source_engines[@]}" --sanitizer none --cold --jobs 1 --seed 1 --min-checked 0 "$@"
}

write_forms() {
  cat >forms.sql <<'END'
CREATE TABLE t(a, b TEXT);
INSERT INTO t VALUES (1, NULL), (0, NULL), (0, NULL);
SELECT (1.0 / 3) || ' of it';
SELECT length(2.0 / 3), hex(1.0 / 7);
SELECT length(avg(a)) FROM t;
SELECT a FROM t WHERE a / 3.0 LIKE '0.3333333333333333%';
SELECT group_concat(a / 7.0) FROM t WHERE a;
UPDATE t SET b = a / 3.0;
END
}

# accept NAME SQL: makes accepted/NAME.sql, as the message says.
accept() {
  echo "$2" >"$1.sql"
  expect_status 1 reduce "$1.sql" --out "out-$1"
  expect_last_line 'commit a copy of its repro.sql, and pass that to --known'
  expect_json "out-$1"/findings/*/finding.json '.kind == "changed"'
  mkdir -p accepted
  cp "out-$1"/findings/*/repro.sql "accepted/$1.sql"
}

# expect_kind KIND SQL CHECK-OPTION...
expect_kind() {
  echo "$2" >one.sql
  expect_status 1 check one.sql "${@:3}"
  expect_output "^one.sql:[0-9]+:[0-9]+: $1: "
}

test_a_new_last_digit_is_one_entry_and_can_be_accepted() {
  export EDITS=digits
  write_forms
  expect_status 1 fuzz --from forms.sql --runs 40 --out out
  expect_output '^Found (at least )?1 change '
  expect_output 'pass that to --known'
  expect_json out/summary.json '.findings == 1'
  expect_json out/findings/*/finding.json '.kind == "changed" and .hits >= 6 and
    .title == "SELECT CAST(<real> AS TEXT) gives other last digits"'
  grep -q 'If you intend the change' out/findings/*/regression.test || die "the test's wording"
  "$PLANFUZZ" report out --sarif out.sarif >/dev/null
  expect_json out.sarif '.runs[0].results[0] | .ruleId == "changed" and (.message.text | test("--known"))'

  # As another machine may check it out, and after a further edit.
  sed 's/$/\r/' out/findings/*/repro.sql >accepted.sql
  EDITS='digits message' expect_status 0 fuzz --from forms.sql --runs 40 --out out --known accepted.sql
  expect_json out/summary.json '.findings == 0 and .known_hits["accepted.sql"] > 6'
  expect_json out/findings/*/finding.json '.accepted_by == "accepted.sql"'
  "$PLANFUZZ" report out --sarif out.sarif >/dev/null
  expect_json out.sarif '.runs[0].results == []'
}

test_an_acceptance_excuses_nothing_else() {
  export EDITS=digits
  write_forms
  expect_kind changed "SELECT (1.0 / 3) || '';"
  accept digits 'SELECT hex(1.0 / 9);'
  export EDITS='digits indent bug'
  expect_status 0 check forms.sql --known accepted
  expect_output 'it is accepted by accepted/digits.sql'
  expect_kind changed "SELECT (1.0 / 3) || '', json_pretty('[1]');" --known accepted
  expect_kind changed "SELECT length(1.0 / 3), length(json_pretty('[1]'));" --known accepted
  expect_kind changed "SELECT (1.0 / 3) || json_pretty('[1]');" --known accepted
  expect_kind wrong-result "SELECT (1.0 / 3) || '', sign(-1);" --known accepted --oracle reference
  expect_kind wrong-result $'-- expect: \'0.33333333333333332\'\nSELECT (1.0 / 3) || \'\';' \
    --known accepted
  EDITS=fewer expect_kind changed "SELECT (1.0 / 3) || '';" --known accepted
  sed -i '/^-- After the change/d' accepted/digits.sql
  expect_status 2 check forms.sql --known accepted
}

test_a_new_error_is_a_change() {
  export EDITS='error indent'
  accept error "SELECT date('2024-01-01', 'soon');"
  accept indent "CREATE TABLE t(j); INSERT INTO t VALUES ('[1]'); SELECT json_pretty(j) FROM t;"
  cat >forms.sql <<'END'
CREATE TABLE t(a, b);
INSERT INTO t VALUES ('2000-02-03', 'later');
SELECT upper(date(a, b)) FROM t;
SELECT length(json_pretty('{"a": [2]}'));
END
  expect_status 0 check forms.sql --known accepted
  expect_status 1 check forms.sql --known accepted/error.sql
}

test_a_new_function_and_a_new_message_fail_nothing() {
  echo 'SELECT signum(2); SELECT abs(-9223372036854775807 - 1); SELECT 1;' >new.sql
  EDITS=message expect_status 0 check new.sql
  expect_output 'too large'
}

test_the_bare_target_takes_an_acceptance() {
  export EDITS='digits indent'
  accept digits "SELECT (1.0 / 9) || '';"
  echo "SELECT length(2.0 / 3);" >same.sql
  echo "SELECT json_pretty('[1]');" >other.sql
  expect_status 0 "$PLANFUZZ" import same.sql --sqlite 3.54.1 --out same
  expect_status 0 "$PLANFUZZ" import other.sql --sqlite 3.54.1 --out other
  expect_status 0 "$PLANFUZZ" target "${source_engines[@]}" --sanitizer none --known accepted --out bare
  expect_status 0 bare/sql_fuzzer same/*
  expect_status 77 bare/sql_fuzzer other/*
  expect_output '^ASSERTION FAILED: changed FuzzerHash'
  expect_output 'planfuzz target --known'
}

run_tests
