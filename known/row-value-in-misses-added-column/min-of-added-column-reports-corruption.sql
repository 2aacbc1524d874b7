-- Older rows have an added column's default (lang_altertable.html). A search of a WITHOUT ROWID
-- table compares the field that they lack, and calls the database malformed.
CREATE TABLE t(a PRIMARY KEY) WITHOUT ROWID;
INSERT INTO t VALUES (1.0);
ALTER TABLE t ADD COLUMN b;
-- expect: NULL
SELECT min(b) FROM t WHERE a IN (1, 1);
