#!/bin/bash
# planfuzz check on people's scripts: its report, bad input, and engines that die.
source tests/e2e/lib.sh

check() { "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/${release:-3.54.1}.so" "$@"; }

# check_sql STATUS SQL [ARGUMENT]...
check_sql() {
  printf '%s\n' "$2" >script.sql
  expect_status "$1" check script.sql "${@:3}"
}

# ---- The report ----

check_sql 0 "CREATE TABLE t(a UNIQUE, b);
INSERT INTO t VALUES (1, 'x'), (2, 'y');
INSERT INTO t VALUES (1, 'z');
.mode box
SELECT b FROM t WHERE a > 1;
EXPLAIN SELECT b FROM t;
SELECT b FROM t LIMIT 1;"
expect_output '^script.sql:2: INSERT: agree: .*dml [1-9]'
expect_output '^script.sql:3: INSERT: failed: UNIQUE constraint failed: t.a'
expect_output 'script.sql:4:1: skipped the shell command .mode$'
expect_output '^script.sql:5: SELECT: agree: norec [1-9].*, tlp [1-9]'
expect_output '^script.sql:6: .*unchecked: EXPLAIN is not in the grammar'
expect_output '^script.sql:7: SELECT: .*inconclusive: .*plan [0-9]+ \(unordered-limit\)'
expect_last_line '^1 passed, 0 failed, 0 skipped; statements: 1 unchecked, 0 inconclusive$'

check script.sql --json --oracle tlp >report.json 2>output || die "--json failed"
expect_json report.json '.sqlite == "3.54.1" and .passed == 1 and .files[0].result == "passed"'
expect_json report.json '.files[0].notices[0].line == 4'
expect_json report.json '.files[0].runs[0].statements |
  map(.status) == ["ok", "ok", "failed", "ok", "ok", "ok"] and .[3].line == 5 and
  ([.[].checks[].oracle] | unique) == ["tlp"] and (.[4].unchecked | contains("EXPLAIN"))'

write_bug
release=3.28.0 expect_status 1 check bug.sql
expect_output '^bug.sql:[0-9]+:1: (wrong-result|error): '
expect_output '^0 passed, 1 failed, 0 skipped$'
release=3.28.0 expect_status 1 check bug.sql --oracle norec --json
expect_json output '[.files[0].runs[0].statements[].failures[]] |
  length == 1 and (.[0] | .kind == "wrong-result" and .oracle == "norec" and .line == 6)'
expect_status 0 check bug.sql --oracle reference --reference "$PLANFUZZ_TEST_ENGINES/3.52.0.so"
expect_status 1 check bug.sql --oracle reference --reference "$PLANFUZZ_TEST_ENGINES/3.28.0.so"

# What is in a script stays text.
check_sql 2 $'SELECT 1;\nSELECT [\e[2J\xff];'
expect_output '\\x1b\[2J\\xff'
expect_output 'script.sql:2:1: warning: .* not UTF-8'
! grep -q $'\e' output || die "an escape character reached the terminal"

# ---- Bad input ----

check_sql 2 $'SELECT 1;\nSELECT \'é\',\n  \'é\' + FROM t;\nSELECT 3;'
expect_output '^script.sql:3:9: .*near "FROM": syntax error'
check_sql 2 $'CREATE TABLE t(a);\nSELECT a FROM t\nWHERE t.a = t.b;'
expect_output '^script.sql:3:13: .*no such column: t.b'
check_sql 2 'SELECT [nothing];'
expect_output '^script.sql:1:8: .*no such column'
check_sql 2 $'SELECT 1\xc2\xa0+ 2;'
expect_output '^script.sql:1:9: .*a no-break space'
check_sql 0 "ATTACH 'other.db' AS other; CREATE TABLE other.t(a); SELECT a FROM t;"
check_sql 0 "CREATE TABLE t(a); VACUUM INTO 'other.db'; SELECT a FROM t;"
[[ ! -e other.db ]] || die "a script wrote a file"
check_sql 2 "SELECT $(printf '(%.0s' {1..100000})"
expect_output '^script.sql:1:1: .*nests more than'
truncate -s 65M huge.sql
expect_status 2 check huge.sql
expect_output 'larger than the limit of 64 MiB'
sqlite3 data.db 'CREATE TABLE t(a)'
expect_status 2 check data.db
expect_output 'this is a database'
expect_status 2 check missing.sql
mkdir empty
expect_status 2 check empty

# One bad file does not stop the others, nor hide a finding.
release=3.28.0 expect_status 1 check huge.sql bug.sql
expect_output '^0 passed, 2 failed, 0 skipped$'

# ---- Scripts as people save them ----

cat >clean.sql <<'END'
-- A comment; with 'quotes
CREATE TABLE "größe" ([a b], `c`);
INSERT INTO größe VALUES (1, 'two
lines');
-- expect: 1, 9
SELECT "a b", length(c) FROM größe WHERE [a b] > 0;
END
summary() { check "$1" --json | jq -c '.files[0] | [.result, (.runs[].statements[] | del(.sql))]'; }
sed 's/$/\r/' clean.sql >crlf.sql
tr '\n' '\r' <clean.sql >cr.sql
{ printf '\xef\xbb\xbf' && cat clean.sql; } >bom.sql
iconv -f UTF-8 -t UTF-16 crlf.sql >utf16.sql
LC_ALL=C tr '[:lower:]' '[:upper:]' <clean.sql >upper.sql
head -c -2 clean.sql >unfinished.sql
expected=$(summary clean.sql)
[[ $expected == '["passed"'*'"as_expected":true'* ]] || die "the clean script gives $expected"
for file in crlf cr bom utf16 upper unfinished; do
  [[ $(summary $file.sql) == "$expected" ]] || die "$file.sql differs from the clean script"
done
iconv -f UTF-8 -t UTF-16LE clean.sql >unmarked.sql
expect_status 2 check unmarked.sql
expect_output '^unmarked.sql:1:2: .*if the file is UTF-16, save it as UTF-8'

sqlite3 >dump.sql <<'END'
CREATE TABLE t(id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT, size REAL);
CREATE INDEX t_size ON t(size);
CREATE TRIGGER t_gone AFTER DELETE ON t BEGIN SELECT 1; END;
CREATE VIRTUAL TABLE zone USING rtree(id, lo, hi);
INSERT INTO zone VALUES (1, 2, 3);
INSERT INTO t(body, size) SELECT 'a' || char(13, 10) || value, value / 4.0 FROM generate_series(1, 2000);
ANALYZE;
.dump
END
printf '%s\n' '-- expect: 1' 'SELECT id FROM zone WHERE lo < 3;' \
  '-- expect: 4, 16' 'SELECT count(*), sum(length(body)) FROM t WHERE size <= 1;' >>dump.sql
expect_status 0 check dump.sql
expect_output 'SELECT: as expected; agree: .*norec'
(($(wc -l <output) < 60)) || die "the rows of a dump each take a line"

# ---- Engines that die ----

plant_faults
PLANTED_FAULT=signal expect_status 1 "$PLANFUZZ" check --sqlite planted trigger.sql clean.sql
expect_output '^trigger.sql:4:1: crash: .*Segmentation fault'
expect_output '^1 passed, 1 failed, 0 skipped$'
PLANTED_FAULT=hang PLANFUZZ_HANG_SECONDS=3 \
  expect_status 1 "$PLANFUZZ" check --sqlite planted trigger.sql --json
expect_json output '.files[0].runs[0].statements[-1] | .line == 4 and .failures[0].kind == "timeout"'
PLANTED_FAULT=signal expect_status 1 "$PLANFUZZ" show --trace --sqlite planted trigger.sql
expect_output 'x < 424242'
