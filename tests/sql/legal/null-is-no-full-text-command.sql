-- The column that takes commands may be given NULL, and the row is then stored (fts3.html).
-- excused-as: not-modelled
CREATE VIRTUAL TABLE t USING fts4(a);
INSERT INTO t(t) SELECT NULL;
-- expect: 1
SELECT count(*) FROM t;
