#!/bin/bash
# reduce, bisect and report, on a user's own script.
source tests/e2e/lib.sh
write_bug

expect_status 1 "$PLANFUZZ" reduce bug.sql --sqlite 3.28.0 --out out
expect_output 'Saved in out/findings/'
finding=$(echo out/findings/*)
expect_json "$finding/finding.json" '.setup_statements <= 3 and (.sql | contains("bystander") | not)'
expect_status 1 "$PLANFUZZ" reduce "$finding/case.pb" --sqlite 3.28.0 --out out
expect_output "same cause as $finding"

# An ALTER that only shapes the table is folded into its CREATE.
cat >altered.sql <<'END'
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
ALTER TABLE t RENAME COLUMN a TO d;
WITH w AS (SELECT 1 AS a UNION ALL SELECT 0 FROM w RIGHT JOIN t ON 0 WHERE a) SELECT * FROM w;
END
expect_status 1 "$PLANFUZZ" reduce altered.sql --sqlite 3.54.1 --out altered
expect_json altered/findings/*/finding.json '.setup_statements == 2 and (.sql | test("ALTER") | not)'

expect_status 0 "$PLANFUZZ" reduce bug.sql --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" --out fixed
expect_output 'nothing to reduce'
echo 'SELECT FROM;' >bad.sql
expect_status 2 "$PLANFUZZ" reduce bad.sql --sqlite 3.28.0 --out bad
expect_output 'bad.sql:1:.*syntax error'

# Unless the bug is that it does not compile.
expect_status 1 "$PLANFUZZ" reduce "$root/known/star-after-right-join-using-fails.sql" \
  --sqlite 3.54.1 --out star

# Every check together hides this bug.
expect_status 1 "$PLANFUZZ" reduce "$root/known/fts5-rollback-after-failed-alter.sql" \
  --sqlite 3.54.1 --out hidden

# This needs a read that only the check of the ALTER makes, so the finding has to take that in.
cat >primed.sql <<'END'
CREATE TABLE bystander(a);
CREATE TABLE t(a, b);
CREATE VIRTUAL TABLE f USING fts5(a);
CREATE INDEX i ON t(b);
BEGIN;
INSERT INTO f VALUES (1);
ALTER TABLE t DROP COLUMN b;
ROLLBACK;
SELECT * FROM f WHERE f MATCH '1';
END
expect_status 1 "$PLANFUZZ" reduce primed.sql --sqlite 3.54.1 --oracle dml,error --out primed
expect_json primed/findings/*/finding.json \
  '.signature and (.sql | test("integrity_check;\nROLLBACK") and (contains("bystander") | not))'
use_quick_engines
expect_status 1 "$PLANFUZZ" run --from primed.sql --sqlite 3.54.1 --oracle dml,error --cold \
  --sanitizer none --time 0 --out primed-run
expect_json primed-run/summary.json '.findings == 1 and .unconfirmed == 0'

# Here a check has filled a cache, which reading the table again would refresh.
expect_status 1 "$PLANFUZZ" reduce "$root/tests/formats/check-fills-cache.pb" --sqlite 3.54.1 --out cached
expect_json cached/findings/*/finding.json '.reduced and .setup_statements < 10'

expect_status 1 "$PLANFUZZ" bisect "$finding"
expect_output 'oldest pinned release with the bug is 3.28.0'
expect_output 'first pinned release without the bug is 3.30.1'
"$PLANFUZZ" bisect "$root/tests/sql/wrong/partial-index-right-join.sql" --json >bisect.json || true
expect_json bisect.json '.releases["3.38.2"] == "cannot-run" and .affected[0] == "3.39.1"
  and .first_affected == "3.39.1"
  and .releases[.fixed_in] == "passes" and .releases["3.54.1"] == "passes"'
echo 'SELECT 1;' >fine.sql
expect_status 0 "$PLANFUZZ" bisect fine.sql
expect_status 2 "$PLANFUZZ" bisect bad.sql

# Users' text stays text in the page and on the terminal.
printf '%s\n' "SELECT '</pre><script>alert(1)</script>"$'\e[2J\xff'"';" >"$finding/repro.sql"
expect_status 0 "$PLANFUZZ" report out
[[ $(grep -oE '<script|'$'\e' out/report.html) == '<script' ]] || die "a finding's SQL became markup"
grep -qF '&#60;script&#62;alert(1)&#60;/script&#62;\x1b[2J\xff' out/report.html ||
  die "the report lacks the SQL"

# An internal error has no second query, and should give no error.
expect_status 1 "$PLANFUZZ" reduce "$(find "$root/known" -name '*undone-create-breaks-insert.sql')" \
  --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" --oracle error --out internal
expect_json internal/findings/*/finding.json '.variant == "class" and .answers[1].outcome == "no error"'
