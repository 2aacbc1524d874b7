-- A column that FULL JOIN merges has no qualified name, so spelt out it would mean the inner b.
-- excused-as: nothing
CREATE TABLE t(b);
INSERT INTO t VALUES (1), (0);
CREATE TABLE u(b UNIQUE);
SELECT b AS x FROM t FULL JOIN u USING (b) WHERE (SELECT x FROM t WHERE 1);
