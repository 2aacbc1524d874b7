-- Older rows have an added column's default (lang_altertable.html). A search of a WITHOUT ROWID
-- table by a row value does not see it.
CREATE TABLE t(a PRIMARY KEY) WITHOUT ROWID;
INSERT INTO t VALUES (1);
ALTER TABLE t ADD COLUMN b DEFAULT 1;
-- expect: 1, 1
SELECT * FROM t WHERE (a, b) >= (1, 1);
