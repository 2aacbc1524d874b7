-- The query has one row because of its aggregate. Checked without that, the window function would
-- see the empty table instead.
-- excused-as: nothing
CREATE TABLE t(a);
-- expect: 1, 0
SELECT count(*) OVER (), count(*) FROM t;
