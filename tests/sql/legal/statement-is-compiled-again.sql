-- A statement may be compiled again at its first step, with other columns (c3ref/prepare.html).
-- Here it is first compiled against the schema that the failed ALTER left in memory.
-- excused-as: nothing
CREATE TABLE t(a);
BEGIN;
INSERT INTO t VALUES (1);
-- expect-error: NOT NULL constraint failed
ALTER TABLE t ADD COLUMN b NOT NULL AS (NULL);
-- expect: 1
SELECT * FROM t;
