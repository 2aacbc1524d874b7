-- * lists the sources in the wrong order when a join follows a RIGHT JOIN.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 DEFAULT VALUES;
SELECT * FROM json_each RIGHT JOIN (SELECT 1), t0;
