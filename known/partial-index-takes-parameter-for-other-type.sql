-- An index changes no result (partialindex.html). A bound 2 is taken to imply `= 2.0`, though as
-- text the two are '2' and '2.0'.
CREATE TABLE t(b TEXT);
INSERT INTO t VALUES (2);
CREATE INDEX i ON t(b) WHERE b = 2.0;
.parameter set ?1 2
-- expect: '2'
SELECT b FROM t WHERE b = ?1;
