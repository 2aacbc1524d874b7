#!/bin/bash
# planfuzz import and show: from SQL to saved cases and back.
source tests/e2e/lib.sh

newest=$PLANFUZZ_TEST_ENGINES/3.54.1.so
import() { "$PLANFUZZ" import --sqlite "$newest" --out cases "$@"; }

cat >script.sql <<'END'
-- config: automatic_index = off
create table [my t](a int, b);
insert into `my t` values(0x10, 'it''s');
select b as ""  from "my t";
select b from "my t" where (a) == 16
END
cat >expected.sql <<'END'
PRAGMA automatic_index = 0;
CREATE TABLE "my t"(a int, b);
INSERT INTO "my t" VALUES (16, 'it''s');
select b as ""  from "my t";
SELECT b FROM "my t" WHERE a = 16;
END
expect_status 0 import script.sql
expect_output 'script.sql:4:13: kept as text: an empty name'
"$PLANFUZZ" show cases/script.pb | diff - expected.sql || die "show differs"

# A case that an earlier release saved, which kept another statement as text.
"$PLANFUZZ" show "$root/tests/formats/imported.pb" |
  diff - <(sed 's/b as ""/subtype(b)/' expected.sql) || die "the sample differs"

expect_status 0 "$PLANFUZZ" check --sqlite "$newest" cases
expect_output '^cases/script.pb:5: SELECT: agree: norec'

expect_status 0 "$PLANFUZZ" show cases/script.pb --trace --oracle tlp --sqlite "$newest"
expect_output '^SELECT b FROM "my t" WHERE a = 16;$'
expect_output 'WHERE NOT .*a = 16'

# Importing again adds nothing, and another script of the same name overwrites nothing.
mkdir other
echo 'SELECT 1' >other/script.sql
expect_status 0 import script.sql other
[[ $(find cases -type f | wc -l) == 2 ]] || die "expected two cases"
"$PLANFUZZ" show cases/script.pb | diff - expected.sql || die "a case was overwritten"

printf '%s\n' '-- config-matrix: foreign_keys = on, off' 'SELECT 1' >matrix.sql
expect_status 0 import matrix.sql
[[ $(find cases -name 'matrix*' | wc -l) == 2 ]] || die "expected a case for each configuration"

echo 'CREATE TABLE t(a); SELECT b FROM t' >misspelt.sql
echo 'SELECT 1 +;' >malformed.sql
echo "ATTACH 'good.sql' AS x" >attaching.sql
echo 'SELECT 2' >good.sql
expect_status 2 import misspelt.sql malformed.sql attaching.sql good.sql
expect_output 'misspelt.sql:1:27: no such column: b'
expect_output 'malformed.sql:1:11: '
expect_output 'attaching.sql:1:1: a file of that name exists'
[[ $(find cases -type f | wc -l) == 5 && -f cases/good.pb ]] || die "only good.sql may be imported"

head -c 40 cases/script.pb >truncated.pb
expect_status 2 "$PLANFUZZ" show truncated.pb
expect_output 'truncated.pb: this saved case is damaged'

# A bug survives the trip, and its repro.sql fails too.
write_bug
oldest=$PLANFUZZ_TEST_ENGINES/3.28.0.so
expect_status 0 import bug.sql
expect_status 1 "$PLANFUZZ" check --sqlite "$oldest" cases/bug.pb
expect_status 1 "$PLANFUZZ" reduce --sqlite "$oldest" bug.sql --out reduced
expect_status 1 "$PLANFUZZ" check --sqlite "$oldest" reduced/findings/*/repro.sql
expect_status 1 "$PLANFUZZ" check --sqlite "$oldest" reduced/findings/*/case.pb
expect_status 0 "$PLANFUZZ" check --sqlite "$newest" reduced/findings
expect_status 0 "$PLANFUZZ" show reduced/findings/*/case.pb
expect_output '^-- The check that fails: '
