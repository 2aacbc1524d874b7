-- VACUUM keeps the content of the database (lang_vacuum.html). If a TEMP table has the name of an
-- indexed one, the index moves to it, and the file loses its UNIQUE constraint for good.
CREATE TABLE t(a);
CREATE UNIQUE INDEX i ON t(a);
INSERT INTO t VALUES (1);
CREATE TEMP TABLE t(a);
VACUUM;
INSERT OR IGNORE INTO main.t VALUES (1);
-- expect: 1
SELECT count(*) FROM main.t;
