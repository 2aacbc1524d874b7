-- Without its key this join has 400 million rows. The oracles must give up on those forms without
-- rolling back the transaction.
BEGIN;
CREATE TABLE t(id INTEGER PRIMARY KEY);
INSERT INTO t WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 20000)
  SELECT n FROM up;
-- expect: 1
SELECT count(*) FROM t AS a, t AS b WHERE a.id = b.id AND a.id = 7;
COMMIT;
