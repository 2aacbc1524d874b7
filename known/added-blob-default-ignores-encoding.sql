-- A blob is read as text in the database's encoding (lang_expr.html). The default of an added
-- column is read as UTF-8 in older rows.
PRAGMA encoding = 'UTF-16be';
CREATE TABLE t(a UNIQUE);
INSERT INTO t DEFAULT VALUES;
ALTER TABLE t ADD COLUMN b DEFAULT x'31';
-- expect: 0
SELECT count(*) FROM t WHERE b;
