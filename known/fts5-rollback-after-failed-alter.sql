-- ROLLBACK leaves a sound database (lang_transaction.html). After an ALTER that fails, it leaves the
-- connection looking for a part of the FTS5 index that is gone.
-- min-version: 3.35.0
CREATE TABLE t(a, b);
CREATE INDEX i ON t(b);
CREATE VIRTUAL TABLE f USING fts5(a);
BEGIN;
INSERT INTO f VALUES ('x');
ALTER TABLE t DROP COLUMN b;
SAVEPOINT p;
SELECT * FROM f('x');
ROLLBACK;
-- expect: 0
SELECT count(*) FROM f('x');
