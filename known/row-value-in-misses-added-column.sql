-- An added column has its default in older rows (lang_altertable.html). A row-value IN searches
-- the key of a WITHOUT ROWID table for it, where those rows do not store it.
CREATE TABLE t(a PRIMARY KEY) WITHOUT ROWID;
INSERT INTO t VALUES (1);
ALTER TABLE t ADD COLUMN b DEFAULT 1;
-- expect: 1
SELECT count(*) FROM t WHERE (1, 1) IN (SELECT b, a FROM t);
