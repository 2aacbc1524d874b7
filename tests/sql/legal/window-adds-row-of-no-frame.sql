-- A sliding frame may take a row in and drop it again, though it is in no row's frame.
-- excused-as: unchecked
CREATE TABLE t(a);
INSERT INTO t VALUES (x'00ff');
-- expect-error: BLOB
SELECT json_group_array(a) OVER (ROWS BETWEEN 1 FOLLOWING AND 1 FOLLOWING) FROM t;
