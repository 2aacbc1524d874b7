-- Row 3 cannot be updated, but it is gone if row 1 is taken first (lang_update.html).
-- excused-as: write-order
CREATE TABLE t(a PRIMARY KEY, b) WITHOUT ROWID;
INSERT INTO t VALUES (3, NULL), (1, 3);
UPDATE OR REPLACE t SET a = b;
SELECT count(*) FROM t;
