-- A search of the index needs the subquery's value, though the table is empty.
-- excused-as: nothing
CREATE TABLE t(a UNIQUE);
-- expect-error: datatype mismatch
UPDATE t SET a = 1 WHERE a = (SELECT 1 LIMIT NULL);
