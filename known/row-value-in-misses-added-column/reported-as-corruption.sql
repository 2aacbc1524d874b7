-- Older rows have NULL in an added column (lang_altertable.html). A row-value IN on a WITHOUT ROWID
-- table takes such a row for damage.
CREATE TABLE t(a TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO t VALUES (1);
ALTER TABLE t ADD COLUMN b TEXT;
-- expect: no rows
SELECT * FROM t WHERE (1, 1) IN (SELECT b, a FROM t);
